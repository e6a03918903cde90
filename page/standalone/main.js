// The page that needs no server. tools/build-page puts it, and the editor as WebAssembly, into one file.

import { start } from "../app.js";
import { request, send, showOffline } from "../connection.js";
import { byId } from "../dom.js";
import { complain } from "../notices.js";
import { expectWork, forgetOwnWork, isRecordBehind, keep, latestRecord, leaveStoredRecord, listenForKeeping, mentionEarlierWork, storedRecord } from "./keeping.js";
import { readLink } from "./link.js";
import { listenForSharing, prepareLink, receiveLink } from "./sharing.js";
import { sendToEditor, startEditor, stopEditor, unpackModule } from "./workers.js";

/** An editor that fails again within this time is not restarted unasked. */
const LEAST_LIFE = 60_000;
const NEEDS = "It needs Chrome 105, Firefox 121, Safari 17.4, or a later one.";

const { link, key, isEmbedded, fault } = readLink();
/**
 * How the last editor ended.
 * @type {{ cause: string, time: number } | undefined}
 */
let failure;
let fileStem = "pattern";

const whatIsKept = () => (isRecordBehind() ? "Only an earlier state of your work could be kept." : "Your work is kept, but not its undo.");

/** @param {(message: Bytes) => void} deliver */
async function connect(deliver) {
  /** @param {string} cause */
  const restart = (cause) => {
    failure = { cause, time: Date.now() };
    byId("offline").hidden = true;
    startEditor(deliver, fail);
  };
  /** @param {string} cause */
  const fail = (cause) => {
    if (!failure || Date.now() - failure.time > LEAST_LIFE) return restart(cause);
    stopEditor();
    showOffline(`The editor has stopped twice: ${cause}. ${latestRecord() ? whatIsKept() : `The pattern may be too large, or the browser too old. ${NEEDS}`}`);
  };
  byId("reconnect").textContent = "Try again";
  for (const id of ["restart", "reconnect"]) byId(id).addEventListener("click", () => restart("you restarted it"));
  try {
    await unpackModule();
    startEditor(deliver, fail);
  } catch {
    showOffline(`This browser cannot run the editor. ${NEEDS}`);
  }
}

async function open() {
  const record = latestRecord() ?? (isEmbedded ? undefined : await storedRecord(key));
  const restarted = failure && `The editor stopped (${failure.cause}) and has started again.`;
  if (record) {
    request({ restore: restarted ? `${restarted} ${whatIsKept()}` : null }, record).then((error) => error && leaveStoredRecord());
  } else if (link) {
    // The link's jump or run may be what ended the last editor.
    send({ "open-link": failure ? { ...link, generation: null, run: false } : link });
    if (!isEmbedded) mentionEarlierWork(key);
  }
  send("keep-work");
  const news = restarted ? !record && restarted : fault;
  if (news) complain(news);
}

/** @type {Face["receive"]} */
function receive(message, bytes) {
  if (message.type === "frame") fileStem = message.fileStem;
  if (message.type === "link") receiveLink(message.link);
  if (message.type === "work-waiting") expectWork(message.unsaved);
  if (message.type === "work") keep(message, bytes, isEmbedded ? undefined : key);
}

document.body.classList.add("has-no-server");
listenForSharing(() => fileStem);
if (!isEmbedded) listenForKeeping(key);
// A link that differs only in its fragment does not load the page again by itself.
addEventListener("hashchange", () => {
  forgetOwnWork();
  location.reload();
});
start({ connect, send: sendToEditor, receive, open, share: prepareLink, isEmbedded });
