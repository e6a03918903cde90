// Drives the page in a headless browser, as a user would.

import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, program, serve } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
/** Only there to turn a hang into a failure. */
const PATIENCE = 60_000;

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Runs `steps` on a page of its own server, and fails if the page reports any error.
 * @param {string} name
 * @param {string[]} options
 * @param {(page: Page, server: Awaited<ReturnType<typeof serve>>) => Promise<void>} steps
 */
function scenario(name, options, steps) {
  test(name, async (context) => {
    const server = await serve(program("debug"), options);
    context.after(server.stop);
    const permissions = ["clipboard-read", "clipboard-write"];
    const session = await browser.newContext({ viewport: { width: 1000, height: 700 }, permissions, hasTouch: true });
    context.after(() => session.close());
    session.setDefaultTimeout(PATIENCE);
    const page = await session.newPage();
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(server.url);
    await shows(page, { generation: "0" });
    await steps(page, server);
    assert.deepEqual(errors, []);
  });
}

/**
 * Waits until the elements with these ids hold these texts.
 * @param {Page} page
 * @param {Record<string, string | RegExp>} texts
 */
async function shows(page, texts) {
  for (const [id, text] of Object.entries(texts)) {
    await page.locator(`#${id}`, { hasText: typeof text === "string" ? new RegExp(`^${text}$`) : text }).waitFor();
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Drags three cells to the right, away from the middle.
 * @param {Page} page
 */
async function drawLine(page) {
  await page.mouse.move(100, 450);
  await page.mouse.down();
  await page.mouse.move(132, 450);
  await page.mouse.up();
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} contents
 */
async function openFile(page, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

/**
 * The sums of red, green and blue at two neighbouring points of the window.
 * @param {Page} page
 * @param {[number, number]} point
 */
const brightness = (page, point) =>
  page.evaluate(([x, y]) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const pixels = canvas.getContext("2d")?.getImageData(x, y - canvas.getBoundingClientRect().top, 2, 2).data ?? [];
    // One of two pixels along a diagonal may be on a grid line.
    return [0, 12].map((start) => pixels[start] + pixels[start + 1] + pixels[start + 2]);
  }, point);

scenario("open, draw, run, step back, undo, paste and save", [], async (page) => {
  await openFile(page, "glider.rle", GLIDER);
  await shows(page, { population: "5", name: "glider.rle" });
  await drawLine(page);
  await shows(page, { population: "8" });
  assert.ok(Math.min(...(await brightness(page, [116, 450]))) < 300, "a drawn cell is dark");
  assert.ok(Math.min(...(await brightness(page, [116, 350]))) > 600, "an empty cell is light");

  await click(page, "Run");
  await shows(page, { generation: /^[1-9]/ });
  await page.keyboard.press("Enter");
  await shows(page, { "run-label": "Run" });
  await page.keyboard.type("g1000\n");
  await shows(page, { generation: "1,000" });
  await click(page, "Step back");
  await shows(page, { generation: "999" });
  await page.locator("#scrub").fill("0.25");
  await shows(page, { generation: "250" });
  await page.keyboard.press("Control+z");
  await shows(page, { generation: "0", population: "8" });
  await click(page, "Undo");
  await shows(page, { population: "5" });

  await page.evaluate(() => navigator.clipboard.writeText("2o$2o!"));
  await page.keyboard.press("Control+v");
  await shows(page, { "selection-size": "Click to place" });
  await page.mouse.click(800, 300);
  await shows(page, { population: "9", name: /edited/ });

  await click(page, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  assert.equal(download.suggestedFilename(), "glider.rle");
  const saved = await readFile(await download.path(), "utf8");
  await shows(page, { name: "glider.rle" });
  await click(page, "New");
  await shows(page, { population: "0" });
  await openFile(page, "again.rle", saved);
  await shows(page, { population: "9" });
});

scenario("a bad file shows its error, and neither it nor a reload loses anything", [], async (page) => {
  await drawLine(page);
  await openFile(page, "bad.mc", "[M2]\n4 7 0 0 0\n");
  await shows(page, { notice: /Cannot open bad.mc: line 2/, population: "3" });
  await openFile(page, "glider.rle", GLIDER);
  await click(page, "Keep them");
  await page.keyboard.press("Space");
  await shows(page, { generation: "1" });
  await page.reload();
  await shows(page, { generation: "1", population: "3", name: /edited/ });
  await click(page, "Patterns");
  await page.keyboard.type("pulsar\n");
  await click(page, "Discard");
  await shows(page, { name: "pulsar", population: "48" });
});

scenario("a dropped file opens, and its comments are only text", [], async (page) => {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const data = new DataTransfer();
    data.items.add(new File([contents], "dropped.rle"));
    return data;
  }, `#N <i>name</i>\n#C <img src=x>\n${GLIDER}`);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await click(page, "<i>name</i>");
  await shows(page, { "report-title": "<i>name</i>", "report-text": "<img src=x>" });
});

scenario("copy, identify, explain, plot and zoom", ["glider"], async (page) => {
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  await shows(page, { notice: "Copied 5 cells" });
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /x = 3, y = 3, rule = B3\/S23\n.*!/);
  await click(page, "Identify");
  await shows(page, { "report-text": /glider: spaceship/ });
  await click(page, "Close");
  await click(page, "Explain");
  await click(page, "Plot");
  await shows(page, { peak: "Population, from 0 to 5" });
  await page.mouse.move(200, 300);
  await shows(page, { "next-state": "Dead, with 0 live neighbours: stays dead", whereabouts: /^1:16 / });
  await page.mouse.wheel(0, 100);
  await shows(page, { whereabouts: /^1:12 / });
});

scenario("the page works with the keyboard alone, in the dark, and in a narrow window", ["glider"], async (page) => {
  await page.setViewportSize({ width: 340, height: 600 });
  const overflowing = await page.evaluate(() =>
    [...document.querySelectorAll("header button, footer button")].filter((button) => {
      const { left, right, bottom } = button.getBoundingClientRect();
      return left < 0 || right > innerWidth || bottom > innerHeight;
    }).length,
  );
  assert.equal(overflowing, 0);
  await click(page, "Theme");
  assert.ok(Math.max(...(await brightness(page, [20, 300]))) < 200, "empty space is dark");
  await page.reload();
  await shows(page, { generation: "0" });
  await page.keyboard.press("Tab");
  await shows(page, { tip: /Pick a built-in pattern/ });
  await page.keyboard.press("Enter");
  await page.keyboard.type("blinker\n");
  await shows(page, { population: "3" });
  for (const key of ["Shift+ArrowUp", "Shift+ArrowUp", "d"]) await page.keyboard.press(key);
  await shows(page, { population: "4" });
});

/**
 * The colours on the canvas, each as its red, green and blue with commas between.
 * @param {Page} page
 */
const colours = (page) =>
  page.evaluate(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? new ImageData(1, 1);
    return [...new Set(new Uint32Array(data.buffer))].map((pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255).join());
  });

/**
 * @param {Page} page
 * @param {string} label
 */
const drawsWith = (page, label) => page.locator("#states").getByRole("button", { name: label, exact: true, pressed: true }).waitFor();

/**
 * @param {Page} page
 * @param {string} rule
 */
async function setRule(page, rule) {
  await page.keyboard.press("r");
  await page.locator("#rule-text").fill(rule);
  await click(page, "Change");
}

/** @param {string} name */
const ruleFile = (name) =>
  `@RULE ${name}\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 10 20 200\n2 255 255 255\n@NAMES\n2 <img src=x>\n`;

scenario("states are shown, chosen by touch, picked and saved", [], async (page) => {
  await openFile(page, "a.rle", `x = 1, y = 1, rule = Inks\nA!\n${ruleFile("Inks")}`);
  await page.getByRole("button", { name: "2 <img src=x>" }).tap();
  await drawsWith(page, "2 <img src=x>");
  const before = await colours(page);
  assert.ok(before.includes("10,20,200"));
  await page.touchscreen.tap(100, 450);
  await shows(page, { population: "2" });
  assert.ok(Math.min(...(await brightness(page, [100, 450]))) < 620, "a white state shows on a light page");
  await click(page, "Theme");
  assert.ok((await colours(page)).includes("255,255,255"));

  await page.keyboard.press(".");
  await drawsWith(page, "1");
  await click(page, "Pick a state");
  await page.touchscreen.tap(100, 450);
  await drawsWith(page, "2 <img src=x>");

  await setRule(page, "Inks:T200,200");
  await shows(page, { rule: "Inks:T200,200" });
  await page.reload();
  await drawsWith(page, "2 <img src=x>");
  await click(page, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  assert.match(await readFile(await download.path(), "utf8"), /A\d*\$[\d.]*B!\n+@RULE Inks/);
  await setRule(page, "Life");
  await shows(page, { notice: /converted/ });
  await page.locator("#states").waitFor({ state: "hidden" });
});

scenario("the last of 256 states can be chosen in a narrow window", ["--rule", "/2/256"], async (page) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await click(page, "Theme");
  await click(page, "All states");
  await page.locator("dialog").getByRole("button", { name: "255", exact: true }).tap();
  await drawsWith(page, "255");
  await page.touchscreen.tap(100, 500);
  await shows(page, { population: "1" });
  assert.ok((await colours(page)).includes("255,255,0"));
  assert.equal(await page.evaluate(() => document.body.scrollWidth + document.body.scrollLeft), 390);
});

scenario("every preset is a rule", ["glider"], async (page) => {
  for (const preset of await page.locator("[data-rule]").all()) {
    await page.keyboard.press("r");
    await preset.click();
    await click(page, "Change");
    await shows(page, { rule: String(await preset.getAttribute("data-rule")) });
  }
});

const folder = await mkdtemp(join(tmpdir(), "life-"));
after(() => rm(folder, { recursive: true }));
await mkdir(join(folder, "rules"));
for (const [name, contents] of Object.entries({
  "rules/Offered.rule": ruleFile("Offered"),
  "rules/Ledger.table": "n_states:2\nneighborhood:confidential\nsymmetries:none\n",
  "Own.rule": ruleFile("Own"),
  "Private.rule": ruleFile("Private"),
  "a.rle": "x = 1, y = 1, rule = Own\nB!\n",
})) {
  await writeFile(join(folder, name), contents);
}

scenario("a page finds rules in the rule folders, and reads nothing else", [join(folder, "a.rle"), "--rule-path", join(folder, "rules")], async (page) => {
  await shows(page, { rule: "Own" });
  for (const name of ["Private", "../Private", join(folder, "Private.rule"), "Ledger"]) {
    for (const attempt of [() => setRule(page, name), () => openFile(page, "b.rle", `x = 1, y = 1, rule = ${name}\nA!\n`)]) {
      await attempt();
      await shows(page, { notice: /^Cannot/, rule: "Own" });
      assert.doesNotMatch(await page.locator("#notice").innerText(), /confidential/);
      await page.keyboard.press("f");
      await page.locator("#notice").waitFor({ state: "hidden" });
    }
  }
  await setRule(page, "Offered");
  await shows(page, { rule: "Offered" });
});

scenario("a second tab and a lost connection are shown", ["glider"], async (page, server) => {
  const second = await page.context().newPage();
  await second.goto(server.url);
  await shows(page, { "offline-reason": /another tab/ });
  await second.close();
  await click(page, "Reconnect");
  await page.locator("#offline").waitFor({ state: "hidden" });
  await server.stop();
  await shows(page, { "offline-reason": /connection is lost/ });
});

scenario("a slow page gets no backlog of frames, and a huge message only ends its connection", ["glider"], async (page, server) => {
  const other = await page.context().newPage();
  await other.goto(`${server.url}style.css`);
  const received = await other.evaluate(async (url) => {
    const socket = new WebSocket(`${url.replace("http", "ws")}socket`);
    socket.binaryType = "arraybuffer";
    /** @param {unknown} message */
    const send = (message) => socket.send(new TextEncoder().encode(JSON.stringify(message)));
    /** @type {string[]} */
    const types = [];
    socket.onmessage = ({ data }) => {
      types.push(JSON.parse(new TextDecoder().decode(data).split("\n")[0]).type);
      if (types.length === 1) send("ready");
      // Each search is answered, and each step would make a frame.
      if (types.length > 20) return socket.send(new Uint8Array((64 << 20) + 1));
      send({ command: { do: "step" } });
      if (types.at(-1) !== "frame") send({ search: "" });
    };
    await new Promise((resolve) => (socket.onclose = resolve));
    return types;
  }, server.url);
  assert.equal(received.filter((type) => type === "frame").length, 1);
  await page.reload();
  await shows(page, { population: "5" });
});
