// Files, the clipboard and the connection: nothing is lost, and nothing stale stays up.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { GLIDER, scenario, serverScenario } from "./scenario.js";
import { until } from "./user.js";

scenario("a bad file shows its error, and neither it nor a reload loses anything", {}, async (user) => {
  await user.drawLine();
  await user.open("bad.mc", "[M2]\n4 7 0 0 0\n");
  await user.sees({ notice: /Cannot open bad.mc: line 2/, population: "3" });
  await user.open("glider.rle", GLIDER);
  await user.sees({ notice: null });
  await user.click("Keep them");
  await user.press(" ");
  await user.sees({ generation: "1" });
  await user.page.reload();
  await user.sees({ generation: "1", population: "3", name: /edited/ });
  await user.type("ppulsar\n");
  await user.click("Discard");
  await user.sees({ name: "Pulsar", population: "48" });
});

scenario("a dropped file opens, its comments are only text, and it ends the page's own error", {}, async (user) => {
  const drop = (/** @type {string} */ contents, size = 0) =>
    user.page.$eval("canvas", (canvas, text, padding) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text, new Uint8Array(padding)], "dropped.rle"));
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, contents, size);
  await drop("", 65 << 20);
  await user.sees({ notice: /is over 64 MiB/ });
  await drop(`#N <i>name</i>\n#C <img src=x>\n${GLIDER}`);
  await user.sees({ name: "<i>name</i>", notice: null });
  await user.click("<i>name</i>");
  await user.sees({ "report-title": "<i>name</i>", "report-text": "<img src=x>" });
});

scenario("a file that comes in pieces is downloaded whole", {}, async (user) => {
  const rows = Array.from({ length: 600 }, (_, row) => "O" + (row % 7 ? ".O" : "OO").repeat(500)).join("\n");
  await user.open("wide.cells", rows);
  await user.sees({ name: /wide/ });
  await user.click("Save", "Download");
  assert.ok(String(await user.downloaded("wide.cells")).endsWith(`${rows}\n`));
});

scenario("saving proposes the opened file, takes any extension, and counts only what arrived", {}, async (user) => {
  await user.open("My Ship.cells", ".O\n..O\nOOO\n");
  await user.sees({ population: "5" });
  await user.drawLine();
  await user.click("Save");
  await user.sees({ "save-name": "My Ship.cells", "save-format": "cells" });
  await user.type("ship.png\n");
  await user.sees({ "save-dialog .error": /No pattern format is written as .png/ });
  await user.fill("save-name", "glider v1.2");
  await user.click("Download");
  await user.downloaded("glider v1.2.cells");
  await user.click("No", "Save");
  await user.fill("save-name", "ship.txt.gz");
  await user.fill("save-format", "mc");
  await user.click("Download");
  assert.match(String(gunzipSync(await user.downloaded("ship.mc.gz"))), /^\[M2]/);
  await user.click("No");
  await user.sees({ notice: /still unsaved/, name: /edited/ });

  await user.click("Step");
  await user.sees({ generation: "1" });
  await user.click("Save", "Download");
  await user.downloaded("ship.mc.gz");
  await user.sees({ notice: /generation 0 is still unsaved/, download: null });
  await user.click("Go to generation 0");
  await user.sees({ generation: "0", name: /edited/ });
});

scenario("the clipboard is written within the gesture, as Safari demands", { pattern: "glider" }, async (user) => {
  await user.page.evaluate(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    const refuse = () => Promise.reject(new DOMException("too late", "NotAllowedError"));
    navigator.clipboard.write = (items) => (["click", "keydown"].includes(window.event?.type ?? "") ? write(items) : refuse());
    navigator.clipboard.writeText = refuse;
  });
  const holds = (/** @type {string} */ body) =>
    until(async () => (await user.page.evaluate(() => navigator.clipboard.readText())).includes(body), () => `${body} was not copied`);
  await user.click("Copy");
  await holds("rule = B3/S23\nbo$2bo$3o!");
  await user.press("x", "Control+x");
  await holds("bo$o$3o!");
  await user.sees({ population: "0" });
  await user.press("Control+c");
  await user.sees({ notice: "Nothing is alive", "report-dialog": null });
  await user.press("Control+v");
  await user.sees({ population: "5", name: "Glider (edited)" });
});

scenario("a paste that overtakes a copy gives that copy, and a late report waits for an open dialog", { pattern: "glider" }, async (user) => {
  await user.page.evaluate(() => navigator.clipboard.writeText("9o!"));
  await user.page.evaluate(() => (navigator.clipboard.write = () => new Promise(() => {})));
  await user.press("Control+c");
  await user.sees({ notice: "Copied 5 cells" });
  await user.press("Control+v");
  await user.sees({ "selection-size": "3 × 3" });
  await user.page.evaluate(() => [..."ig"].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key }))));
  await user.sees({ notice: null, busy: null });
  await sleep(500);
  await user.type("12\n");
  await user.sees({ generation: "12", "report-text": /glider/i });
});

scenario("a double click goes no further than what it began on", {}, async (user) => {
  for (const name of ["Patterns", "Beehive"]) await user.page.mouse.click(...(await user.find(name)), { count: 2, delay: 80 });
  await user.sees({ name: "Beehive" });
  await user.click("Step");
  await user.sees({ generation: "1", population: "6", name: "Beehive" });
});

serverScenario("a stopped server tells the page where all the work is", [], async (user, server) => {
  await user.drawLine();
  await user.type("g10\n");
  await user.sees({ generation: "10", "go-to-dialog": null });
  await user.click([700, 500]);
  await user.sees({ population: "4" });
  await user.paste(GLIDER);
  await user.sees({ "paste-mode": "or" });
  await server.stop("SIGINT");
  await user.sees({ "offline-reason": /has stopped.*generation 0 are in.*generation 10 are in.*life serve FILE/s, reconnect: null });
  const paths = String(await user.text("#offline-reason")).match(/\S+\.mc/g) ?? [];
  const files = await Promise.all(paths.map((path) => readFile(path, "utf8")));
  assert.deepEqual(files.map((file) => file.includes("#G 10")), [false, true, true]);
});

serverScenario("a second tab and a lost connection are shown", ["glider"], async (user, server) => {
  const second = await user.page.browserContext().newPage();
  await second.goto(server.url);
  await user.sees({ "offline-reason": /another tab/ });
  await second.close();
  await user.page.bringToFront();
  await user.click("Reconnect");
  await user.sees({ offline: null });
  await server.stop();
  await user.sees({ "offline-reason": /connection is lost.*life-unsaved/s });
});

serverScenario("a slow page gets no backlog of frames, and a huge message only ends its connection", ["glider"], async (user, server) => {
  const other = await user.page.browserContext().newPage();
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
      if (types.at(-1) !== "frame") send({ search: { query: "acorn", from: 0 } });
    };
    await new Promise((resolve) => (socket.onclose = resolve));
    return types;
  }, server.url);
  assert.equal(received.filter((type) => type === "frame").length, 1);
  await other.close();
  await user.page.bringToFront();
  await user.page.reload();
  await user.sees({ population: "5" });
});
