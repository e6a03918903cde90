// The WebSocket to the editor. Each message is a line of JSON, then any bytes that go with it.

import { byId, setText } from "./dom.js";

/** @type {WebSocket | undefined} */
let socket;

/**
 * @param {ToServer} message
 * @param {Uint8Array} [bytes]
 */
export function send(message, bytes = new Uint8Array()) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  const line = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
  const whole = new Uint8Array(line.length + bytes.length);
  whole.set(line);
  whole.set(bytes, line.length);
  socket.send(whole);
}

/** @param {Command} given */
export const command = (given) => send({ command: given });

/** @param {(message: FromServer, bytes: Uint8Array<ArrayBuffer>) => void} receive */
export function connect(receive) {
  if (socket && socket.readyState !== WebSocket.CLOSED) return;
  let reason = "The connection is lost. If “life serve” has stopped, start it again and open the address that it prints.";
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "socket")}`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => (byId("offline").hidden = true);
  socket.onmessage = (event) => {
    const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (event.data));
    const end = bytes.indexOf(10) + 1;
    /** @type {FromServer} */
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (message.type === "replaced") reason = "The editor is now open in another tab. Reconnect to bring it back here.";
    receive(message, bytes.subarray(end));
  };
  socket.onclose = () => {
    setText("offline-reason", reason);
    byId("offline").hidden = false;
  };
}
