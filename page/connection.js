// The WebSocket to the editor. Each message is a line of JSON, then any bytes that go with it.

import { all, byId, setText } from "./dom.js";

const RESTART = "open the address that it prints.";
const LOST = `The connection is lost. If “life serve” is still running, reconnect. If it has stopped, start it again and ${RESTART}

It rescues unsaved edits as it ends, into files called life-unsaved-….mc in the temporary folder, and names them in its terminal.`;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, (error: string | null) => void>} */
const awaited = new Map();
let lastId = 0;

/**
 * @param {ToServer} message
 * @param {Uint8Array} [bytes]
 */
export function send(message, bytes = new Uint8Array()) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  const line = new TextEncoder().encode(`${JSON.stringify(message, wellFormed)}\n`);
  const whole = new Uint8Array(line.length + bytes.length);
  whole.set(line);
  whole.set(bytes, line.length);
  socket.send(whole);
}

/**
 * Half of a surrogate pair would make the whole message unreadable.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** @param {Command} given */
export const command = (given) => send({ command: given });

/**
 * Sends a message, and once it has taken effect gives the error, if there was one. If the user stops the work, it never does.
 * @param {ToServer} message
 * @returns {Promise<string | null>}
 */
export function request(message) {
  send(message);
  send({ outcome: ++lastId });
  return new Promise((resolve) => awaited.set(lastId, resolve));
}

/** @param {string[]} rescues */
function farewell(rescues) {
  const lines = rescues.map((line) => line[0].toUpperCase() + line.slice(1));
  const advice = lines.length > 0 ? "To go on, run “life serve FILE” with such a file, and" : "Nothing was unsaved. To go on, start it again and";
  return ["“life serve” has stopped.", ...lines, `${advice} ${RESTART}`].join("\n\n");
}

/** @param {(message: FromServer, bytes: Uint8Array<ArrayBuffer>) => void} receive */
export function connect(receive) {
  if (socket && socket.readyState !== WebSocket.CLOSED) return;
  let reason = LOST;
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "socket")}`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => (byId("offline").hidden = true);
  socket.onmessage = (event) => {
    const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (event.data));
    const end = bytes.indexOf(10) + 1;
    /** @type {FromServer} */
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (message.type === "replaced") {
      reason = "The editor is now open in another tab. Reconnect to bring it back here.";
    } else if (message.type === "stopped") {
      reason = farewell(message.lines);
      byId("reconnect").hidden = true;
    } else if (message.type === "outcome") {
      awaited.get(message.id)?.(message.error);
      awaited.delete(message.id);
    } else {
      receive(message, bytes.subarray(end));
    }
  };
  socket.onclose = () => {
    // Text that is being written stays, so that it can be copied.
    for (const open of all("dialog[open]:not(:has(textarea))")) /** @type {HTMLDialogElement} */ (open).close();
    setText("offline-reason", reason);
    byId("offline").hidden = false;
  };
}
