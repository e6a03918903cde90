// The dialogs that ask for text: a generation, a place, an object, a rule, a file's name, and the pattern's own words.

import { dialog, openDialog, sendOnSubmit, whenFree } from "./dialogs.js";
import { all, around, field, find } from "./dom.js";

const comments = find("#description-comments", HTMLTextAreaElement);
const format = find("#save-format", HTMLSelectElement);
/** A file's name, in three parts. The last two may be empty. An extension is a word, so the dot of “v1.2” starts none. */
const FILE_NAME = /^(.*?)(\.[a-z]+|\.life10[56])??(\.gz)?$/is;

/** @param {Description} description */
export function editDescription(description) {
  whenFree(() => {
    openDialog("description", description.name);
    comments.value = description.comments;
  });
}

function markPresets() {
  const [, name, bounds] = /^([^:]*)(.*)$/s.exec(field("rule-text").value.trim().toLowerCase()) ?? [];
  for (const button of all("[data-rule], [data-grid]")) {
    const { rule, grid } = button.dataset;
    // A grid of any size is marked by its kind.
    const isChosen = rule ? [rule, button.textContent].some((each) => each?.toLowerCase() === name) : grid?.slice(0, 2).toLowerCase() === bounds.slice(0, 2);
    button.ariaPressed = String(isChosen);
  }
}

/** @param {Event} event */
function choosePreset(event) {
  const { rule, grid } = around(event, "[data-rule], [data-grid]")?.dataset ?? {};
  const text = field("rule-text");
  if (rule !== undefined) text.value = text.value.replace(/^[^:]*/, rule);
  if (grid !== undefined) text.value = text.value.replace(/(:.*)?$/, grid);
  markPresets();
}

function listenToRule() {
  field("rule-text").addEventListener("input", markPresets);
  dialog("rule").addEventListener("click", choosePreset);
  dialog("rule").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || around(event, "input, menu button")) return;
    event.preventDefault();
    event.stopPropagation();
    choosePreset(event);
    find("form", HTMLFormElement, dialog("rule")).requestSubmit();
  });
  sendOnSubmit("rule", () => ({ command: { "set-rule": field("rule-text").value } }));
}

function fileName() {
  const [, stem, extension = "", packing = ""] = FILE_NAME.exec(field("save-name").value.trim()) ?? [];
  return { stem, extension, packing };
}

/** The name's extension and the list of formats follow each other. */
function listenToSave() {
  field("save-name").addEventListener("input", () => {
    const named = fileName().extension.slice(1).toLowerCase().replace("life", "lif");
    if ([...format.options].some((option) => option.value === named)) format.value = named;
  });
  format.addEventListener("change", () => {
    const { stem, packing } = fileName();
    field("save-name").value = `${stem}.${format.value}${packing}`;
  });
  sendOnSubmit("save", () => {
    const { stem, extension, packing } = fileName();
    return { save: stem + (extension || `.${format.value}`) + packing };
  });
}

export function listenToPrompts() {
  sendOnSubmit("go-to", () => ({ command: { "go-to": field("go-to-text").value } }));
  sendOnSubmit("go-to-cell", () => ({ command: { "go-to-cell": field("go-to-cell-text").value } }));
  sendOnSubmit("find", () => ({ command: { find: field("find-text").value } }));
  sendOnSubmit("description", () => ({ command: { "set-description": { name: field("description-name").value, comments: comments.value } } }));
  listenToRule();
  listenToSave();
}
