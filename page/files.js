// Files and the clipboard. The page reads and writes them itself: a server's files are out of its reach.

import { command, request, send } from "./connection.js";
import { around, byId, field, find, isDialogOpen } from "./dom.js";
import { complain } from "./notices.js";
import { screenColours } from "./picture.js";
import { showReport } from "./reports.js";

/** Room in a message for what comes before the contents. */
const ENVELOPE = 4096;
const DOWNLOAD_LIFETIME = 60_000;

const chooser = field("file");
let maxBytes = 0;
/** @type {string | undefined} */
let copied;
/** How many copies have yet to reach the system's clipboard. */
let copies = 0;
/** @type {Bytes[]} The start of a file that is on its way. */
let pieces = [];

/** @param {number} messageBytes */
export function setLimit(messageBytes) {
  maxBytes = messageBytes - ENVELOPE;
}

export const chooseFile = () => chooser.click();

/** @param {File} file */
async function read(file) {
  if (file.size > maxBytes) return complain(`${file.name} is over ${Math.round(maxBytes / 2 ** 20)} MiB. Only the life program can open it.`);
  return file.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => complain(`Cannot read ${file.name}`));
}

/**
 * Opens a pattern, or else a rule file. Other rule files are only remembered, and go first.
 * @param {File[]} files
 */
async function open(files) {
  const patterns = files.filter(({ name }) => !/\.rule$/i.test(name));
  if (patterns.length > 1) return complain("Open one pattern at a time, with any rule files that it needs.");
  const main = patterns[0] ?? files[0];
  for (const file of files.filter((each) => each !== main)) {
    const contents = await read(file);
    if (!contents || (await request({ learn: file.name }, contents))) return;
  }
  const contents = await read(main);
  if (contents) send({ open: main.name }, contents);
}

/**
 * @param {string} name
 * @param {Bytes[]} parts
 */
export function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
}

/**
 * @param {number} start
 * @param {Bytes} piece
 */
export function receivePiece(start, piece) {
  if (start === 0) pieces = [];
  pieces.push(piece);
}

/**
 * @param {string} name
 * @param {number} start
 * @param {Bytes} rest
 */
export const receiveFile = (name, start, rest) => download(name, ...(start > 0 ? pieces.splice(0) : []), rest);

/** @param {string} text */
export function receiveCopy(text) {
  copied = text;
}

/**
 * Safari lets a page write to the clipboard only within the user's gesture, which is over before the editor answers. So the
 * clipboard is given a promise at once.
 * @param {"copy" | "cut"} action
 */
export async function copy(action) {
  const answer = request({ command: { do: action } }).then(() => {
    const text = copied;
    copied = undefined;
    return text;
  });
  const contents = answer.then((text) => (text ? new Blob([text], { type: "text/plain" }) : Promise.reject(new Error("nothing was copied"))));
  // The editor has said why.
  contents.catch(() => {});
  copies++;
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": contents })]);
  } catch {
    const text = await answer;
    if (!text) return;
    showReport({ title: "The browser refused the clipboard; copy this by hand", lines: [text], table: [], offer: null });
    getSelection()?.selectAllChildren(byId("report-text"));
  } finally {
    copies--;
  }
}

/** @param {string | undefined} text */
function paste(text) {
  if (!text) command({ do: "paste" });
  else if (new Blob([JSON.stringify(text)]).size > maxBytes) complain("That is too much to paste. Open it as a file.");
  else command({ paste: text });
}

/** Falls back on what the editor last copied, if the browser keeps the clipboard to itself. */
export async function pasteFromClipboard() {
  paste(copies > 0 ? undefined : await navigator.clipboard?.readText().catch(() => undefined));
}

/** @param {DataTransfer | null} data */
function receive(data) {
  if (data?.files.length) open([...data.files]);
  else paste(data?.getData("text/plain"));
}

export function listenForExports() {
  byId("pictures").addEventListener("click", (event) => {
    const kind = around(event, "button")?.dataset.export;
    const colours = find("#picture-subject", HTMLSelectElement).value === "screen" ? screenColours() : null;
    if (kind) send({ export: { kind, dark: document.documentElement.dataset.theme === "dark", colours } });
  });
}

export function listenForFiles() {
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await open([...chooser.files]);
    chooser.value = "";
  });
  // No browser tells a page whether it stored a download, so the user is asked.
  byId("download").addEventListener("click", (event) => {
    const answer = around(event, "button")?.dataset.downloaded;
    if (answer) command({ downloaded: answer === "yes" });
  });
  addEventListener("paste", (event) => isDialogOpen() || receive(copies > 0 ? null : event.clipboardData));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") receive(event.dataTransfer);
    });
  }
}
