// The page that needs no server. tools/build-page puts it, and the editor as WebAssembly, into one file.

import { start } from "../app.js";
import { request, send, showOffline } from "../connection.js";
import { byId } from "../dom.js";
import { complain } from "../notices.js";
import { embed, tellIfSeen } from "./embed.js";
import { followHistory } from "./history.js";
import { hasRecord, hearOfWork, isRecordBehind, leaveStoredRecord, resume, startKeeping } from "./keeping.js";
import { readLink } from "./link.js";
import { listenForSharing, prepareLink, receiveLink } from "./sharing.js";
import { sendToEditor, startEditor, stopEditor, unpackModule } from "./workers.js";

/** An editor that fails again within this time is not restarted unasked. */
const LEAST_LIFE = 60_000;
const NEEDS = byId("needs").textContent;

const { link, key, isEmbedded, theme, editorAddress, fault } = readLink();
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
    showOffline(`The editor has stopped twice: ${cause}. ${hasRecord() ? whatIsKept() : `The pattern may be too large, or the browser too old. ${NEEDS}`}`);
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
  await started;
  const { record, bookmark } = resume();
  const restarted = failure && `The editor stopped (${failure.cause}) and has started again.`;
  // A jump or a run may be what ended the last editor.
  const calm = failure && { generation: undefined, run: "0" };
  if (record) {
    const restore = { bookmark: { run: link?.run, ...bookmark, ...calm }, news: restarted ? `${restarted} ${whatIsKept()}` : null };
    request({ restore }, record).then((error) => error && leaveStoredRecord());
  } else if (link) {
    const { pattern, rule, run, embed: isInside } = link;
    send({ "open-link": { ...(bookmark ? { pattern, rule, run, embed: isInside, ...bookmark } : link), ...calm } });
  }
  if (isEmbedded) tellIfSeen();
  send("keep-work");
  const news = restarted ? !record && restarted : fault;
  if (news) complain(news);
}

/** @type {Face["receive"]} */
function receive(message, bytes) {
  if (message.type === "frame") fileStem = message.fileStem;
  if (message.type === "link") receiveLink(message.link);
  hearOfWork(message, bytes);
}

document.body.classList.add("has-no-server");
listenForSharing(() => fileStem);
followHistory();
const started = isEmbedded ? embed(editorAddress) : startKeeping(key);
start({ connect, send: sendToEditor, receive, open, share: prepareLink, isEmbedded, theme });
