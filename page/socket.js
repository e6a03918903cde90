// The way to the editor in `life serve`: a WebSocket.

import { showOffline } from "./connection.js";
import { byId } from "./dom.js";

const RESTART = "open the address that it prints.";
const LOST = `The connection is lost. If “life serve” is still running, reconnect. If it has stopped, start it again and ${RESTART}

It rescues unsaved edits as it ends, into files called life-unsaved-….mc in the temporary folder, and names them in its terminal.`;

/** @type {WebSocket | undefined} */
let socket;
let reason = LOST;

/** @param {string[]} rescues */
function farewell(rescues) {
  const lines = rescues.map((line) => line[0].toUpperCase() + line.slice(1));
  const advice = lines.length > 0 ? "To go on, run “life serve FILE” with such a file, and" : "Nothing was unsaved. To go on, start it again and";
  return ["“life serve” has stopped.", ...lines, `${advice} ${RESTART}`].join("\n\n");
}

/** @type {Face} */
export const server = {
  connect(deliver) {
    const open = () => {
      if (socket && socket.readyState !== WebSocket.CLOSED) return;
      reason = LOST;
      socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "socket")}`);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => (byId("offline").hidden = true);
      socket.onmessage = (event) => deliver(new Uint8Array(/** @type {ArrayBuffer} */ (event.data)));
      socket.onclose = () => showOffline(reason);
    };
    byId("reconnect").addEventListener("click", open);
    open();
  },

  send(bytes) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(bytes);
  },

  receive(message) {
    if (message.type === "replaced") reason = "The editor is now open in another tab. Reconnect to bring it back here.";
    if (message.type !== "stopped") return;
    reason = farewell(message.lines);
    byId("reconnect").hidden = true;
  },
};
