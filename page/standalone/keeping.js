// Keeping the user's work through a reload, a closed tab, or the death of the editor.

import { send } from "../connection.js";
import { bareAddress, note, notedId, wasStored } from "./history.js";
import { askToKeepStorage, endTelling, listenForRecent, tell } from "./recent.js";
import { drop, list, newId, prune, readBookmark, readRuleFile, release, show, take, write, writeBookmark, writeRuleFile } from "./storage.js";

const ADVICE = "Save it as a file before you close this tab.";
/** A bookmark is stored as the tab goes, and this often in case it crashes. */
const BOOKMARK_INTERVAL = 1000;

/**
 * The work on screen. An embedded page has none, since it stores nothing.
 * @type {Piece | undefined}
 */
let piece;
/** @type {Map<number, Piece>} By the editor's numbers for them. */
const pieces = new Map();
/**
 * What the editor last gave, or else started with. It is here even if the browser stores nothing.
 * @type {Bytes | undefined}
 */
let latest;
/** @type {Link | undefined} */
let bookmark;
let bookmarkTimer = 0;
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

export const isRecordBehind = () => isBehind;
export const hasRecord = () => latest !== undefined;

/** @param {Piece} next */
function turnTo(next) {
  piece = next;
  show(next.id);
  note(next);
}

/**
 * Finds the stored work to start with: this tab's own if it has come back, or with no link the newest. If the storage is
 * out of reach and the tab had no work, that is said once there is something to store.
 * @param {string} link The fingerprint of the tab's link.
 */
export async function startKeeping(link) {
  const newest = async () => (await list()).sort((a, b) => Number(b.unsaved) - Number(a.unsaved)).at(0)?.id;
  const address = location.href;
  let id = notedId();
  try {
    id ??= link ? undefined : await newest();
    if (id) [latest, bookmark] = [await take(id), readBookmark(id)];
    if (!latest && wasStored()) tell("The work that was here is no longer stored.", true);
  } catch {
    if (id && !latest) tell("This browser’s storage did not give your work back. Reload to try again.", false);
  }
  turnTo({ id: id ?? newId(), address, link, isStored: latest !== undefined });
  // Only now is this tab's work safe from it.
  prune().catch(() => {});
  if (link && !latest) mentionEarlierWork(link);
  listenForRecent(() => retry?.());
  addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
  document.addEventListener("visibilitychange", storeBookmark);
  addEventListener("pagehide", () => {
    storeBookmark();
    release();
  });
}

/** What a new editor goes on from. It numbers its pieces afresh. */
export function resume() {
  pieces.clear();
  return { record: latest, bookmark };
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
async function mentionEarlierWork(link) {
  const summaries = await list().catch(() => []);
  if (summaries.some((each) => each.unsaved && each.link === link)) tell("You have earlier work that began from this pattern.", true);
}

function storeBookmark() {
  clearTimeout(bookmarkTimer);
  bookmarkTimer = 0;
  if (piece && bookmark) writeBookmark(piece.id, bookmark);
}

/**
 * Each pattern that is opened is stored by itself, and the address no longer names the one that it has replaced.
 * @param {Extract<FromServer, { type: "other-work" }>} message
 */
function changePiece({ piece: number, dropsLast }) {
  if (!piece) return;
  if (pieces.size > 0) {
    storeBookmark();
    if (dropsLast) drop(piece.id).catch(() => {});
    newsCount++;
    bookmark = undefined;
    turnTo(pieces.get(number) ?? { id: newId(), address: bareAddress(), link: "", isStored: false });
    prune().catch(() => {});
  }
  pieces.set(number, piece);
}

/**
 * @param {Extract<FromServer, { type: "work" }>} message
 * @param {Bytes} bytes
 */
async function keep(message, bytes) {
  const [{ title, unsaved, error }, count] = [message, ++newsCount];
  const record = error ? undefined : (latest = bytes.slice());
  [isBehind, retry] = [!record, undefined];
  if (!piece) return;
  let problem = error ? `This work is too large for the browser to keep: ${error}.` : undefined;
  try {
    if (record) {
      const { id, written } = write({ title, unsaved, link: piece.link }, record);
      turnTo(Object.assign(piece, { id, isStored: true }));
      storeBookmark();
      await written;
      if (unsaved) askToKeepStorage();
    }
  } catch (failure) {
    const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
    problem = `This browser’s storage is ${isFull ? "full" : "forbidden to this page"}, so your work is not being kept.`;
  }
  if (count !== newsCount) return;
  isAtRisk = unsaved && problem !== undefined;
  if (record && problem) retry = () => keep(message, record);
  if (!problem && lastProblem) endTelling();
  if (problem && unsaved && problem !== lastProblem) tell(`${problem} ${ADVICE}`, problem.includes("full"));
  lastProblem = unsaved ? problem : undefined;
}

/** @type {Face["receive"]} */
export function hearOfWork(message, bytes) {
  switch (message.type) {
    case "other-work":
      return changePiece(message);
    case "bookmark":
      bookmark = message.bookmark;
      bookmarkTimer ||= window.setTimeout(storeBookmark, BOOKMARK_INTERVAL);
      return;
    case "work-waiting":
      newsCount++;
      [isBehind, isAtRisk] = [true, message.unsaved && piece !== undefined];
      return;
    case "rule-file":
      // If this fails, the user is asked for the file again.
      if (piece) writeRuleFile(message.name, bytes.slice()).catch(() => {});
      return;
    case "lacks-rule-file":
      if (piece) readRuleFile(message.name).then((contents) => contents && send({ open: message.name }, contents), () => {});
      return;
    case "work":
      keep(message, bytes);
  }
}
