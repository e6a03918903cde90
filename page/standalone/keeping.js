// Keeping the user's work through a reload, a closed tab, or the death of the editor.

import { openDialog } from "../dialogs.js";
import { byId, make, setText } from "../dom.js";
import { forget, isClaimed, list, prune, release, remember, remembered, remove, take, write } from "./storage.js";

const ADVICE = "Save it as a file before you close this tab.";

/**
 * What the editor last gave, or else started with. It is here even if the browser stores nothing.
 * @type {Bytes | undefined}
 */
let latest;
/** Whether the editor has work that is newer than `latest`. */
let isBehind = false;
/** Counts the editor's news, so that a slow write does not speak for what came after it. */
let newsCount = 0;
/**
 * Writes `latest` again, if that failed.
 * @type {(() => void) | undefined}
 */
let retry;
/** Whether there are edits that neither a file nor the storage holds. */
let isAtRisk = false;
/** @type {string | undefined} */
let lastProblem;

export const latestRecord = () => latest;
export const isRecordBehind = () => isBehind;

/**
 * @param {string} news
 * @param {boolean} offersList
 */
function tell(news, offersList) {
  setText("storage-news", news);
  byId("storage-recent").hidden = !offersList;
  byId("storage").hidden = false;
}

/**
 * The stored work to start with: this tab's own if it has come back, or with no link the newest. If the storage is out
 * of reach and the tab had no work, that is said once there is something to store.
 * @param {string} link
 */
export async function storedRecord(link) {
  const newest = async () => (await list()).sort((a, b) => Number(b.unsaved) - Number(a.unsaved)).at(0)?.id;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  let id;
  try {
    if (link && navigation.type === "navigate") forget();
    id = remembered(link) ?? (link ? undefined : await newest());
    if (id) {
      latest = await take(id);
      remember(id, link);
    }
    // Only now is this tab's work safe from it.
    prune().catch(() => {});
  } catch {
    if (id && !latest) tell("This browser’s storage did not give your work back. Reload to try again.", false);
  }
  return latest;
}

/** The tab is about to load another link, which must open as it was sent. */
export function forgetOwnWork() {
  try {
    forget();
  } catch {
    // Forbidden storage remembers nothing.
  }
}

/** Stored work that cannot be opened must not be written over. */
export function leaveStoredRecord() {
  latest = undefined;
  release();
}

/**
 * A link always opens as it was sent, so what the user made of it before is only mentioned.
 * @param {string} link
 */
export async function mentionEarlierWork(link) {
  const summaries = await list().catch(() => []);
  if (summaries.some((each) => each.unsaved && each.link === link)) tell("You have earlier work that began from this pattern.", true);
}

/** @param {boolean} unsaved */
export function expectWork(unsaved) {
  newsCount++;
  [isBehind, isAtRisk] = [true, unsaved];
}

/**
 * @param {Extract<FromServer, { type: "work" }>} message
 * @param {Bytes} bytes
 * @param {string | undefined} link `undefined` if the work is not to be stored.
 */
export async function keep(message, bytes, link) {
  const [{ title, unsaved, error }, count] = [message, ++newsCount];
  const record = error ? undefined : (latest = bytes.slice());
  [isBehind, retry] = [!record, undefined];
  if (link === undefined) return;
  let problem = error ? `This work is too large for the browser to keep: ${error}.` : undefined;
  try {
    if (record) await write({ title, unsaved, link }, record, link);
  } catch (failure) {
    const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
    problem = `This browser’s storage is ${isFull ? "full" : "forbidden to this page"}, so your work is not being kept.`;
  }
  if (count !== newsCount) return;
  isAtRisk = unsaved && problem !== undefined;
  if (record && problem) retry = () => keep(message, record, link);
  if (!problem && lastProblem) byId("storage").hidden = true;
  if (problem && unsaved && problem !== lastProblem) tell(`${problem} ${ADVICE}`, problem.includes("full"));
  lastProblem = unsaved ? problem : undefined;
}

/** @param {string} link */
async function showList(link) {
  /** @param {Summary} summary */
  const item = ({ id, title, unsaved, time }) => {
    const name = title ?? "Untitled";
    const opener = make("button", make("b", name), make("small", `${new Date(time).toLocaleString()}${unsaved ? ", in no file" : ""}`));
    opener.addEventListener("click", () => {
      remember(id, link);
      location.reload();
    });
    const deleter = make("button", "Delete");
    deleter.addEventListener("click", async () => {
      if (unsaved && !confirm(`Delete “${name}” for good?${isClaimed(id) ? " Another tab may have it open." : ""}`)) return;
      await remove(id);
      retry?.();
      await showList(link);
    });
    return make("li", opener, deleter);
  };
  byId("recent").replaceChildren(...(await list().catch(() => [])).map(item));
  openDialog("recent");
}

/** @param {string} link */
export function listenForKeeping(link) {
  for (const id of ["show-recent", "storage-recent"]) byId(id).addEventListener("click", () => showList(link));
  byId("storage-dismiss").addEventListener("click", () => (byId("storage").hidden = true));
  addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
  addEventListener("pagehide", release);
}
