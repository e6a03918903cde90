type ToWorker =
  | { type: "start" }
  | { type: "ping" }
  | { type: "module"; bytes: Bytes }
  | { type: "message"; bytes: Bytes }
  | { type: "question" | "answer" | "failure"; number: number; bytes: Bytes };

/** The answer to a ping is empty. */
type FromWorker = { kind: number; number: number; bytes: Bytes } | { kind?: undefined };

/** What is listed of one tab's stored work. */
interface Summary {
  id: string;
  /** When it last changed, in milliseconds since 1970. */
  time: number;
  title: string | null;
  unsaved: boolean;
  /** The fingerprint of the link that it began from, or "". */
  link: string;
}
