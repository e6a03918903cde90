// Messages to and from the editor, wherever it runs. Each is a line of JSON, then any bytes that go with it.

import { all, byId, setText } from "./dom.js";

/** @type {Face | undefined} */
let face;
/** @type {Map<number, (error: string | null) => void>} */
const awaited = new Map();
let lastId = 0;

/**
 * @param {ToServer} message
 * @param {Uint8Array} [bytes]
 */
export function send(message, bytes = new Uint8Array()) {
  const line = new TextEncoder().encode(`${JSON.stringify(message, wellFormed)}\n`);
  const whole = new Uint8Array(line.length + bytes.length);
  whole.set(line);
  whole.set(bytes, line.length);
  face?.send(whole);
}

/**
 * Half of a surrogate pair would make the whole message unreadable.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value);

/** @param {Command} given */
export const command = (given) => send({ command: given });

/**
 * Sends a message, and once it has taken effect gives the error, if there was one. If the user stops the work, it never does.
 * @param {ToServer} message
 * @param {Uint8Array} [bytes]
 * @returns {Promise<string | null>}
 */
export function request(message, bytes) {
  send(message, bytes);
  send({ outcome: ++lastId });
  return new Promise((resolve) => awaited.set(lastId, resolve));
}

/**
 * @param {Face} given
 * @param {(message: FromServer, bytes: Bytes) => void} receive
 */
export function connect(given, receive) {
  face = given;
  face.connect((bytes) => {
    const end = bytes.indexOf(10) + 1;
    /** @type {FromServer} */
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (message.type === "outcome") {
      awaited.get(message.id)?.(message.error);
      awaited.delete(message.id);
    }
    for (const listener of [receive, given.receive]) listener(message, bytes.subarray(end));
  });
}

/**
 * Covers the picture, since the editor is out of reach.
 * @param {string} reason
 */
export function showOffline(reason) {
  // Text that is being written stays, so that it can be copied.
  for (const open of all("dialog[open]:not(:has(textarea))")) /** @type {HTMLDialogElement} */ (open).close();
  byId("starting").hidden = true;
  setText("offline-reason", reason);
  byId("offline").hidden = false;
}
