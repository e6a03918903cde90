// The way to the editor in the one-file page: a Web Worker, with a second one for each analysis.

import { byId } from "../dom.js";
import { POSTS, runWorker } from "./worker.js";

/** How long the editor may be silent before the user is offered a restart. */
const PATIENCE = 3000;

const script = URL.createObjectURL(new Blob([`(${runWorker})()`], { type: "text/javascript" }));
/** @type {Bytes} */
let module;
/** @type {Worker | undefined} */
let editor;
/** @type {Worker | undefined} */
let helper;
/** Runs while a ping is unanswered. */
let silence = 0;

/** The module is in the page, gzipped and in base 64. */
export async function unpackModule() {
  const text = atob(byId("module").textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  module = new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {ToWorker} first
 * @param {(kind: string, number: number, bytes: Bytes) => void} receive
 * @param {(cause: string) => void} fail
 */
function spawn(first, receive, fail) {
  const worker = new Worker(script);
  /** @type {string | undefined} */
  let panic;
  /** @param {MessageEvent<FromWorker>} event */
  worker.onmessage = ({ data }) => {
    if (data.kind === undefined) hearFromEditor();
    else if (POSTS[data.kind] === "panic") panic = new TextDecoder().decode(data.bytes);
    else receive(POSTS[data.kind], data.number, data.bytes);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    console.warn(panic ?? event.message);
    // Rust traps without a panic only when memory is refused.
    fail(!panic && /unreachable|memory|stack|recursion/i.test(event.message) ? "it ran out of memory" : "it met a fault");
  };
  worker.postMessage({ type: "module", bytes: module });
  worker.postMessage(first);
  return worker;
}

/** @param {Worker | undefined} worker */
function end(worker) {
  if (worker) Object.assign(worker, { onmessage: null, onerror: (/** @type {Event} */ event) => event.preventDefault() }).terminate();
}

function hearFromEditor() {
  clearTimeout(silence);
  silence = 0;
  byId("stuck").hidden = true;
}

/**
 * @param {number} number
 * @param {Bytes} question
 */
function askHelper(number, question) {
  /** @type {(type: "answer" | "failure", bytes: Bytes) => void} */
  const reply = (type, bytes) => {
    // Only its end gives its memory back.
    end(helper);
    editor?.postMessage({ type, number, bytes }, [bytes.buffer]);
  };
  const fail = (/** @type {string} */ cause) => reply("failure", new TextEncoder().encode(cause));
  helper = spawn({ type: "question", number, bytes: question }, (_kind, _number, bytes) => reply("answer", bytes), fail);
}

/**
 * Starts an editor in place of any that there is.
 * @param {(message: Bytes) => void} deliver
 * @param {(cause: string) => void} fail
 */
export function startEditor(deliver, fail) {
  stopEditor();
  /** @type {(kind: string, number: number, bytes: Bytes) => void} */
  const receive = (kind, number, bytes) => {
    if (kind === "message") return deliver(bytes);
    end(helper);
    if (kind === "question") askHelper(number, bytes);
  };
  editor = spawn({ type: "start" }, receive, fail);
}

export function stopEditor() {
  [editor, helper].forEach(end);
  editor = undefined;
  hearFromEditor();
}

/**
 * A worker that the browser has ended tells nobody, so each message is followed up.
 * @param {Bytes} bytes
 */
export function sendToEditor(bytes) {
  editor?.postMessage({ type: "message", bytes }, [bytes.buffer]);
  if (silence || !editor) return;
  editor.postMessage({ type: "ping" });
  silence = window.setTimeout(() => (byId("stuck").hidden = false), PATIENCE);
}
