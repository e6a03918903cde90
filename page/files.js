// Files and the clipboard. The page reads and writes them itself: the server's files are out of its reach.

import { command, send } from "./connection.js";
import { showReport } from "./dialogs.js";
import { byId, find, isDialogOpen } from "./dom.js";
import { showNotice } from "./status.js";

/** Room in a message for what comes before the contents. */
const ENVELOPE = 4096;
const DOWNLOAD_LIFETIME = 60_000;

const chooser = find("#file", HTMLInputElement);
let maxBytes = 0;

/** @param {number} messageBytes */
export function setLimit(messageBytes) {
  maxBytes = messageBytes - ENVELOPE;
}

/** @param {string} text */
const complain = (text) => showNotice({ text, isError: true });

export const chooseFile = () => chooser.click();

/** @param {File} file */
async function open(file) {
  if (file.size > maxBytes) {
    return complain(`${file.name} is over ${Math.round(maxBytes / 2 ** 20)} MiB. Open it with “life serve FILE”.`);
  }
  try {
    send({ open: file.name }, new Uint8Array(await file.arrayBuffer()));
  } catch {
    complain(`Cannot read ${file.name}`);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showReport({ title: "The browser refused the clipboard; copy this by hand", lines: [text], table: [] });
    getSelection()?.selectAllChildren(byId("report-text"));
  }
}

/** @param {string | undefined} text */
function paste(text) {
  if (!text) command({ do: "paste" });
  else if (new Blob([JSON.stringify(text)]).size > maxBytes) complain("That is too much to paste. Open it as a file.");
  else command({ paste: text.toWellFormed() });
}

/** Falls back on what the editor last copied, if the browser keeps the clipboard to itself. */
export async function pasteFromClipboard() {
  paste(await navigator.clipboard?.readText().catch(() => undefined));
}

/** @param {DataTransfer | null} data */
function receive(data) {
  if (data?.files.length) open(data.files[0]);
  else paste(data?.getData("text/plain"));
}

export function listenForFiles() {
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await open(chooser.files[0]);
    chooser.value = "";
  });
  addEventListener("paste", (event) => isDialogOpen() || receive(event.clipboardData));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") receive(event.dataTransfer);
    });
  }
}
