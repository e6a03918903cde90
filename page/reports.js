// Answers to questions about the pattern.

import { openDialog } from "./dialogs.js";
import { byId, make, setText } from "./dom.js";
import { thumbnail } from "./thumbnails.js";

/** @param {Findings} report */
export function showReport({ title, lines, table, offer }) {
  setText("report-title", title);
  setText("report-text", lines.join("\n"));
  setText("report-offer", offer);
  const rows = table.map(([[label, value, note], picture]) => [label, picture ? thumbnail(picture) : "", value, note]);
  byId("report-table").replaceChildren(...rows.map((row) => make("tr", ...row.map((cell) => (cell ? make("td", cell) : make("td"))))));
  openDialog("report");
}
