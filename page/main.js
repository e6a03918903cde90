// Joins the parts of the page to the editor.

import { command, connect, send } from "./connection.js";
import { learnPatterns, listenToDialogs, openDialog, showFound, showQuestion, showReport } from "./dialogs.js";
import { all, around, byId } from "./dom.js";
import { chooseFile, copy, download, listenForFiles, pasteFromClipboard, setLimit } from "./files.js";
import { learnKeys, listenForTips, listenToKeys } from "./keys.js";
import { paint, recolour, resize, setShades } from "./picture.js";
import { listenToPointer } from "./pointer.js";
import { learnStates, listenToStates, showDrawingState } from "./states.js";
import { listenToTimeline, showStatus } from "./status.js";
import { followTheme, toggleTheme } from "./theme.js";

/** @type {Extract<FromServer, { type: "frame" }> | undefined} */
let latest;

/**
 * The actions that the page carries out itself. The rest are the editor's.
 * @type {Record<string, () => void>}
 */
const OWN_ACTIONS = {
  "go-to": () => openDialog("go-to"),
  rule: () => openDialog("rule", latest?.status.rule),
  save: () => openDialog("save", latest?.fileStem),
  patterns: () => openDialog("patterns"),
  states: () => {
    openDialog("states");
    all('dialog [aria-pressed="true"]').at(0)?.focus();
  },
  help: () => openDialog("help"),
  open: chooseFile,
  paste: pasteFromClipboard,
  theme: toggleTheme,
};

/** @param {string} action */
function perform(action) {
  if (action in OWN_ACTIONS) OWN_ACTIONS[action]();
  else command({ do: action });
}

/**
 * @param {Extract<FromServer, { type: "frame" }>} message
 * @param {Uint8Array} shades
 */
function show(message, shades) {
  // The editor makes the next frame while this one is painted, and no more until that one is.
  send("ready");
  latest = message;
  if (shades.length > 0) setShades(shades);
  if (message.swatches) {
    learnStates(message.swatches);
    recolour();
  }
  paint(message.frame, message.status);
  showStatus(message.frame, message.status);
  showDrawingState(message.status);
  showQuestion(message.status.question);
}

/**
 * @param {FromServer} message
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function receive(message, bytes) {
  switch (message.type) {
    case "hello":
      learnKeys(message.keys);
      learnPatterns(message.patterns);
      setLimit(message.maxBytes);
      resize();
      return send("ready");
    case "frame":
      return requestAnimationFrame(() => show(message, bytes));
    case "found":
      return showFound(message.names);
    case "copied":
      return copy(message.text);
    case "report":
      return showReport(message.report);
    case "download":
      return download(message.name, bytes);
  }
}

followTheme();
listenToKeys(perform);
listenForTips();
listenToPointer();
listenToTimeline();
listenToDialogs();
listenToStates();
listenForFiles();
addEventListener("click", (event) => {
  around(event, "[data-action]")?.dataset.action?.split(" ").forEach((action) => perform(action));
});
byId("reconnect").addEventListener("click", () => connect(receive));
connect(receive);
