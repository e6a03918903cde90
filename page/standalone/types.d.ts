type ToWorker =
  | { type: "start" }
  | { type: "ping" }
  | { type: "module"; bytes: Bytes }
  | { type: "message"; bytes: Bytes }
  | { type: "question" | "answer" | "failure"; number: number; bytes: Bytes };

/** The answer to a ping is empty. */
type FromWorker = { kind: number; number: number; bytes: Bytes } | { kind?: undefined };

/** One opened pattern, with all that was done to it. */
interface Piece {
  id: string;
  /** What the tab's address is while it is on screen. */
  address: string;
  /** As in its summary. */
  link: string;
  /** Whether it has had a record. */
  isStored: boolean;
}

/** What is listed of a piece of stored work. */
interface Summary {
  id: string;
  /** When it last changed, in milliseconds since 1970. */
  time: number;
  title: string | null;
  unsaved: boolean;
  /** The fingerprint of the link that it began from, or "". */
  link: string;
}
