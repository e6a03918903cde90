// Opening, submitting and closing dialogs, and the editor's question.

import { command, request } from "./connection.js";
import { all, around, find, isDialogOpen, setText } from "./dom.js";

/** @param {string} name */
export const dialog = (name) => find(`#${name}-dialog`, HTMLDialogElement);

/**
 * The dialog that is waiting to hear whether the editor takes its text.
 * @type {{ box: HTMLDialogElement } | undefined}
 */
let waiting;
/** @type {number | undefined} */
let lastQuestion;
/** @type {(() => void)[]} */
const queue = [];

/**
 * Opens a dialog, with `text` ready to be replaced in its first field, unless it gives the focus to something else.
 * @param {string} name
 * @param {string} [text]
 */
export function openDialog(name, text = "") {
  closeWaiting();
  const box = dialog(name);
  if (!box.open) box.showModal();
  box.scrollTop = 0;
  showError(box, null);
  const field = box.querySelector("input");
  if (!field) return;
  field.value = text;
  field.select();
  field.dispatchEvent(new Event("input"));
}

/**
 * For a dialog that the editor opens in its own time. It must not take the keyboard from one that the user is in.
 * @param {() => void} open
 */
export function whenFree(open) {
  queue.push(open);
  openNext();
}

const openNext = () => isDialogOpen() || queue.shift()?.();

/** The user has gone on without waiting. Any error then shows as a notice. */
export function closeWaiting() {
  waiting?.box.close();
  waiting = undefined;
}

/**
 * @param {HTMLDialogElement} box
 * @param {string | null} error
 */
function showError(box, error) {
  box.querySelector(".error")?.replaceChildren(error ?? "");
  box.querySelector("input")?.setAttribute("aria-invalid", String(error !== null));
}

/**
 * Has a dialog send a message when it is submitted. It stays open, with its text, if the editor refuses that.
 * @param {string} name
 * @param {() => ToServer} message
 */
export function sendOnSubmit(name, message) {
  const box = dialog(name);
  box.addEventListener("submit", async (event) => {
    event.preventDefault();
    const own = (waiting = { box });
    const error = await request(message());
    if (waiting !== own) return;
    if (error === null) return closeWaiting();
    waiting = undefined;
    showError(box, error);
    box.querySelector("input")?.focus();
  });
}

/** @param {Notice | null} question */
export function showQuestion(question) {
  if (question && question.id !== lastQuestion) {
    whenFree(() => {
      setText("question", question.text);
      dialog("question").returnValue = "no";
      openDialog("question");
    });
  }
  lastQuestion = question?.id;
}

/**
 * A press outside a dialog lands on the dialog itself. One that holds writing is not closed so lightly.
 * @param {MouseEvent} event
 */
function closeIfOutside({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement) || target.querySelector("textarea")) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
}

export function listenToDialogs() {
  addEventListener("click", (event) => around(event, "[data-close], #more button")?.closest("dialog")?.close());
  for (const each of all("dialog")) each.addEventListener("mousedown", closeIfOutside);
  dialog("question").addEventListener("close", () => command({ answer: dialog("question").returnValue === "yes" }));
  for (const each of all("dialog")) each.addEventListener("close", openNext);
}
