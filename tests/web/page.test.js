// The main paths through the page: drawing, running, studying, building and choosing.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { GLIDER, scenario, serverScenario } from "./scenario.js";
import { until } from "./user.js";

/**
 * Runs in the page. The ratio of luminances, as WCAG has it, between a button's words and its tint over the header.
 * @param {Element} button
 */
function contrast(button) {
  const channels = (/** @type {string} */ colour) => colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const [words, tint, panel] = [getComputedStyle(button).color, ...[button, document.body].map((each) => getComputedStyle(each).backgroundColor)].map(channels);
  const behind = panel.map((value, index) => value + (tint[index] - value) * tint[3]);
  const linear = (/** @type {number} */ value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const [one, other] = [words, behind].map(([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05);
  return Math.max(one / other, other / one);
}

scenario("open, draw, run, step back, undo, paste and save", {}, async (user) => {
  await user.open("glider.rle", GLIDER);
  await user.sees({ population: "5", name: "glider.rle" });
  await user.drawLine();
  await user.sees({ population: "8" });
  assert.ok((await user.brightness([116, 480])) < 300, "a drawn cell is dark");
  assert.ok((await user.brightness([116, 350])) > 600, "an empty cell is light");

  await user.click("Run");
  await user.sees({ generation: /^[1-9]/ });
  await user.press("Enter");
  await user.sees({ "run-label": "Run" });
  await user.type("g1000\n");
  await user.sees({ generation: "1,000" });
  await user.click("Back");
  await user.sees({ generation: "999" });
  await user.fill("scrub", "0.25");
  await user.sees({ generation: "250" });
  await user.press("Control+z");
  await user.sees({ generation: "0", population: "8" });
  await user.click("Undo");
  await user.sees({ population: "5" });

  await user.paste("2o$2o!");
  await user.sees({ "paste-mode": "or" });
  await user.click([800, 300]);
  await user.sees({ population: "9", name: /edited/ });

  await user.click("Save", "Download");
  const saved = await user.downloaded("glider.rle");
  await user.click("Yes, I have it");
  await user.sees({ name: "glider.rle" });
  await user.click("New");
  await user.sees({ population: "0" });
  await user.open("again.rle", saved);
  await user.sees({ population: "9" });
});

scenario("the first screen shows the rules, and patterns are found by kind, person and name", {}, async (user) => {
  await user.sees({ rules: /Born.*Survives.*Dies.*Dies/ });
  const pictures = new Set();
  await until(async () => pictures.add(await user.page.$eval("canvas#showcase", (canvas) => canvas.toDataURL())).size > 3, () => "it is still");
  for (const theme of ["light", "dark"]) {
    assert.ok((await user.page.$eval('[data-action="draw"]', contrast)) >= 4.5, theme);
    await user.click("Theme");
  }
  assert.deepEqual(await user.page.$$eval("button > svg + span", (names) => names.filter((name) => getComputedStyle(name).clipPath !== "none")), []);
  await user.click("Patterns");
  await user.sees({ patterns: /^Still lifes.*Oscillators.*Guns\s*All \d+\s*Gosper glider gun.*Circuits/s });
  await user.click("Oscillators");
  await user.sees({ patterns: /^\s*Blinker/ });
  // The rest come as the end of the list does.
  await user.page.waitForFunction(() => {
    document.querySelector("#patterns > :last-child")?.scrollIntoView();
    return document.querySelector('[data-pattern="60P312"]');
  });
  await user.fill("search", "conway");
  await user.sees({ patterns: /^(?!.*Acorn).*Pulsar/s });
  await user.fill("search", "kok's");
  await user.click("Kok's galaxy");
  await user.sees({ name: "Kok's galaxy", population: "28" });
});

scenario("identify, census, explain, plot and zoom", { pattern: "r-pentomino" }, async (user) => {
  await user.type("g2000\nk");
  await user.sees({ generation: "2,000", peak: "Population, from 0 to 319" });
  await user.click("Census");
  await user.sees({ "report-text": "Settles at generation 1,103, with 116 cells.", "report-table": /^8block/ });
  assert.equal((await user.page.$$("#report-table svg")).length, 7);
  await user.click("Close", "Identify");
  await user.sees({ "report-title": "Identity of the pattern at generation 2,000" });
  await user.click("Close", "Reset", "Explain");
  await user.page.mouse.move(200, 300);
  await user.sees({ "next-state": "Dead, with 0 live neighbours: stays dead", whereabouts: /^1:16 / });
  await user.page.mouse.wheel({ deltaY: 100 });
  await user.sees({ whereabouts: /^1:12 / });
});

scenario("a still life, and its predecessor", {}, async (user) => {
  await user.open("corner.rle", "2o$o!");
  await user.sees({ population: "3" });
  await user.press("Control+a");
  await user.click("Stabilise");
  await user.sees({ notice: /^A still life, of 4 cells/, population: "4" });
  await user.click("Back", "Find a predecessor");
  await user.sees({ notice: /^A predecessor, of \d+ cells/ });
  await user.click("Step");
  await user.sees({ generation: "1", population: "4" });
});

scenario("trails, following, and the speed slider", { pattern: "glider" }, async (user) => {
  await user.click("Trails", "Follow");
  await user.sees({ notice: "Following at c/4 diagonal" });
  await user.click("Step");
  await user.seesColour([0xe0, 0x31, 0x7a]);
  await user.seesColour([0x9c, 0xc7, 0xee]);
  await user.type("g1e6\n");
  await user.sees({ generation: "1,000,000", whereabouts: /^1:16/ });
  await user.seesColour([0x17, 0x3b, 0x4d]);
  await user.fill("speed-slider", "7");
  await user.sees({ speed: "4 gen/step" });
});

serverScenario("the bitmap engine's array is outlined", ["acorn", "--engine", "bitmap"], async (user) => {
  await user.sees({ whereabouts: /array 16 × 8/ });
  await user.seesColour([0x8b, 0x5c, 0xf6]);
  await user.type("g500\n");
  await user.sees({ whereabouts: /array \d{2,} × \d{2,}/ });
});

scenario("a builder nudges, advances and places a paste, finds it, and writes it up", { pattern: "block" }, async (user) => {
  await user.page.mouse.move(300, 300);
  await user.paste(GLIDER);
  await user.sees({ "selection-size": "3 × 3" });
  const [x, y] = String(await user.text("#corner")).match(/-?\d+/g)?.map(Number) ?? [];
  await user.press("ArrowRight", "Control+ArrowRight", "7");
  await user.sees({ corner: `at x ${x + 2}  y ${y}`, "paste-mode": "xor" });
  await user.click([300, 300]);
  await user.sees({ population: "9", corner: `at x ${x + 2}  y ${y}` });
  await user.click("Advance");
  await user.sees({ "selection-size": "3 × 4", generation: "0" });

  await user.press("Escape", "Control+f");
  await user.type("glider\n");
  await user.sees({ "found-count": "1 of 1", corner: `at x ${x + 2}  y ${y + 1}` });
  await user.click("Go to x, y");
  await user.type("500, -7\n");
  await user.sees({ whereabouts: /x 500 {2}y -7$/ });

  await user.click("Block (edited)", "Edit the name and comments");
  await user.sees({ "description-name": "block" });
  await user.fill("description-name", "<b>Mine</b>");
  await user.fill("description-comments", "One\nTwo");
  await user.click("Keep", "<b>Mine</b> (edited)");
  await user.sees({ "report-text": "One\nTwo" });
});

scenario("a vast generation can be copied, and the origin is one click away", { pattern: "gosper-gun" }, async (user) => {
  await user.type("g2^100\n");
  await user.sees({ generation: "1.2676e30" });
  await user.click("Fit", "Generation");
  await user.sees({ "go-to-text": "1,267,650,600,228,229,401,496,703,205,376" });
  await user.type("1.2676e30\n");
  await user.sees({ "go-to-dialog": null, whereabouts: /^2\^\d+:1/ });
  await user.click("Origin", "Scale 1:1");
  await user.sees({ whereabouts: /^1:1 .*x 0 {2}y 0/ });
});

scenario("a wrong rule keeps its dialog, and Enter applies the marked preset", { pattern: "glider" }, async (user) => {
  await user.type("rB9/S\n");
  await user.sees({ "rule-dialog .error": /^Cannot change the rule/, "rule-text": "B9/S" });
  await user.click("HighLife", "Torus");
  assert.deepEqual(await user.chosen("#rule-dialog"), ["HighLife", "Torus"]);
  await user.press("Enter");
  await user.sees({ rule: "B36/S23:T100,60", "rule-dialog": null, notice: null });

  await user.type("pblinker\n");
  await user.click("Discard");
  await user.sees({ rule: "B3/S23", notice: /in place of B36\/S23:T100,60/ });
  await user.click("Keep my rule");
  await user.sees({ rule: "B36/S23:T100,60", population: "3" });
});

scenario("every preset is a rule", { pattern: "glider" }, async (user) => {
  const presets = await user.page.$$eval("button[data-rule]", (buttons) => buttons.map((each) => [each.textContent ?? "", each.dataset.rule ?? ""]));
  for (const [name, rule] of presets) {
    await user.click("Rule", name, "Change");
    await user.sees({ rule, "rule-dialog": null });
  }
});

scenario("the keys that reload are left to the browser", { pattern: "glider" }, async (user) => {
  const isTaken = (/** @type {KeyboardEventInit} */ key) =>
    user.page.evaluate((init) => !dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })), key);
  for (const key of [{ key: "F5" }, { key: "r", ctrlKey: true }, { key: "r", metaKey: true }]) assert.equal(await isTaken(key), false);
  for (const key of [{ key: "Home" }, { key: "4" }]) assert.equal(await isTaken(key), true);
});

scenario("the page works with the keyboard alone, and in the dark", { pattern: "glider" }, async (user) => {
  await user.click("Theme");
  assert.ok((await user.brightness([20, 300])) < 200, "empty space is dark");
  await user.page.reload();
  await user.sees({ generation: "0" });
  await user.press("Tab");
  await user.sees({ tip: /Pick a built-in pattern/ });
  await user.type("\nblinker\n");
  await user.sees({ population: "3" });
  await user.press("Shift+ArrowUp", "Shift+ArrowUp", "d");
  await user.sees({ population: "4" });
});

scenario("pictures are exported", { pattern: "pulsar" }, async (user) => {
  for (const [kind, file, signature] of [["PNG", "pulsar.png", "PNG"], ["Animated GIF", "pulsar.gif", "GIF89a"], ["SVG", "pulsar.svg", "<svg"]]) {
    await user.click("Share", kind);
    assert.ok((await user.downloaded(file)).subarray(0, 6).includes(signature), kind);
  }
  for (const [subject, wanted] of /** @type {const} */ ([["screen", /^<svg[^>]* width="12\d\d"[^]*#173b4d/], ["whole", /^<svg[^>]* width="\d{3}"/]])) {
    await user.click("Share");
    await user.fill("picture-subject", subject);
    await user.click("SVG");
    assert.match(String(await user.downloaded("pulsar.svg")), wanted);
  }
});

scenario("keys are answered during an analysis or a jump, and either can be stopped", { pattern: "soup:1500x1500" }, async (user) => {
  for (const [keys, work] of /** @type {const} */ ([["i", /^Studying/], ["g10^900\n", /^Going to generation/]])) {
    await user.type(keys);
    await user.sees({ work, "go-to-dialog": null });
    await user.press("+");
    await user.sees({ speed: "60 gen/s", work });
    await user.press("-", "Escape");
    await user.sees({ busy: null, "report-dialog": null });
  }
});

serverScenario("the picker has the patterns of the user's folders, whose names stay text", [], async (user) => {
  await mkdir(join(user.folder, "mine"));
  await writeFile(join(user.folder, "mine", "a.rle"), "#N <b>Zork</b>\n3o2b3o!");
  await user.click("Patterns");
  await user.sees({ patterns: /Your own\s*All 1\s*<b>Zork<\/b>\s*oscillator, period 2/ });
  await user.click("<b>Zork</b>");
  await user.sees({ name: "<b>Zork</b>", population: "6" });
});
