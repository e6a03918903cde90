// The page that needs no server. tools/build-page puts it, and the editor as WebAssembly, into one file.

import { start } from "../app.js";
import { request, send, showOffline } from "../connection.js";
import { byId } from "../dom.js";
import { complain } from "../notices.js";
import { keep, latestRecord, leaveStoredRecord, listenForKeeping, mentionEarlierWork, storedRecord } from "./keeping.js";
import { readLink } from "./link.js";
import { listenForSharing, prepareLink, receiveLink } from "./sharing.js";
import { sendToEditor, startEditor, stopEditor, unpackModule } from "./workers.js";

/** An editor that fails again within this time is not restarted unasked. */
const LEAST_LIFE = 5000;
const NEEDS = "It needs Chrome 105, Firefox 121, Safari 17.4, or a later one.";

const { link, key, isEmbedded, fault } = readLink();
/**
 * How the last editor ended.
 * @type {{ cause: string, time: number } | undefined}
 */
let failure;
let fileStem = "pattern";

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
    showOffline(`The editor has stopped twice: ${cause}. ${latestRecord() ? "Your work is kept." : `The pattern may be too large, or the browser too old. ${NEEDS}`}`);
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
  if (record) {
    request({ restore: failure?.cause ?? null }, record).then((error) => error && leaveStoredRecord());
  } else if (link) {
    send({ "open-link": link });
    if (!isEmbedded) mentionEarlierWork(key);
  }
  send("keep-work");
  const news = failure ? !record && `The editor stopped (${failure.cause}) and has started again.` : fault;
  if (news) complain(news);
}

/** @type {Face["receive"]} */
function receive(message, bytes) {
  if (message.type === "frame") fileStem = message.fileStem;
  if (message.type === "link") receiveLink(message.link);
  if (message.type === "work") keep(message, bytes, isEmbedded ? undefined : key);
}

document.body.classList.add("has-no-server");
listenForSharing(() => fileStem);
if (!isEmbedded) listenForKeeping(key);
// A link that differs only in its fragment does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
start({ connect, send: sendToEditor, receive, open, share: prepareLink, isEmbedded });
