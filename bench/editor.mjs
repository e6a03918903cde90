// Measures the editor's frame time and input delay while heavy patterns run.
//
//     cargo build --release && npm ci --prefix tests/web && node bench/editor.mjs [PATTERN...]
//
// The browser is headless Chromium with a picture of 1920×1080. A frame counts when the page has painted it with the
// camera moved; a key counts from its press until the page has painted the answer. The terminal is a pseudo-terminal
// of 240×67 from util-linux's `script`, and a key counts until the answer has been written to it. Each is measured
// without ages and trails, and then with them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { program, serve } from "../tests/web/support.js";
import { openPage } from "./browser.mjs";

const HEAVY = ["/usr/share/golly/Patterns/HashLife/metapixel-p216-gun.mc.gz", "soup:4096x4096"];
const MILLISECONDS = 4000;
const KEYS = 30;
/** A new browser keeps the cores busy for a while with work of its own. */
const BROWSER_START = 5000;
/** Presses of + that lead from the default speed to 16 generations a step, as fast as frames can be made. */
const FASTER = "+++++";
const TRAILS = "8";

/**
 * Runs in the page. Gives `input` for each painted frame, and returns the times between those that show its effect.
 * @param {{ input: string, milliseconds: number }} settings
 */
async function frameTimes({ input, milliseconds }) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const label = /** @type {HTMLElement} */ (document.getElementById("whereabouts"));
  const at = { clientX: innerWidth / 2, clientY: innerHeight / 2, cancelable: true };
  /** @type {number[]} */
  const times = [];
  // The label holds the scale and the cell under the pointer, so it changes with the camera.
  const observer = new MutationObserver(() => times.push(performance.now()));
  observer.observe(label, { childList: true });
  const end = performance.now() + milliseconds;
  for (let tick = 0; performance.now() < end; tick++) {
    // Zooming sweeps from the fitted pattern twelve steps in, and back out.
    const sign = Math.floor(tick / 12) % 2 === 0 ? -1 : 1;
    canvas.dispatchEvent(new WheelEvent("wheel", input === "pan" ? { ...at, deltaX: sign * 20 } : { ...at, deltaY: sign * 100 }));
    await new Promise(requestAnimationFrame);
  }
  observer.disconnect();
  return times.slice(1).map((time, index) => time - times[index]);
}

/**
 * Runs in the page. Returns the time from each key to the painted answer.
 * @param {number} count
 */
async function keyDelays(count) {
  const speed = /** @type {HTMLElement} */ (document.getElementById("speed"));
  const delays = [];
  for (let index = 0; index < count; index++) {
    await new Promise((resolve) => setTimeout(resolve, 50 + Math.random() * 50));
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: "+-"[index % 2] }));
    await new Promise((resolve) => new MutationObserver(resolve).observe(speed, { childList: true }));
    // A task that is queued from an animation frame runs once that frame is painted.
    await new Promise((resolve) => setTimeout(resolve));
    delays.push(performance.now() - start);
  }
  return delays;
}

/**
 * @param {string} pattern
 * @param {string} what
 * @param {number[]} times
 * @param {boolean} areFrames
 */
function report(pattern, what, times, areFrames) {
  const sorted = [...times].sort((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((share) => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(0)} ms`);
  const rate = areFrames ? ((1000 * times.length) / times.reduce((a, b) => a + b)).toFixed(0) : "";
  console.log(`| ${[basename(pattern), what, ...figures, rate].join(" | ")} |`);
}

/**
 * Runs in the page. Presses keys, and waits until the pattern is running.
 * @param {string[]} keys
 */
async function press(keys) {
  /** @type {(id: string, text: RegExp) => Promise<void>} */
  const until = async (id, text) => {
    while (!text.test(document.getElementById(id)?.textContent ?? "")) await new Promise(requestAnimationFrame);
  };
  await until("generation", /\d/);
  document.querySelector("canvas")?.dispatchEvent(new PointerEvent("pointermove", { clientX: 960, clientY: 540 }));
  for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
  await until("generation", /[1-9]/);
  await until("run-label", /Pause/);
}

/**
 * @param {string} pattern
 * @param {boolean} hasTrails
 */
async function measureBrowser(pattern, hasTrails) {
  const face = `browser${hasTrails ? " with trails" : ""}`;
  const server = await serve(program("release"), [pattern]);
  const page = await openPage(server.url);
  try {
    await page.resize(1920, 1080);
    await sleep(BROWSER_START);
    await page.evaluate(press, [...FASTER, ...(hasTrails ? TRAILS : ""), "Enter"]);
    const bars = await page.evaluate((name) => innerHeight - (document.querySelector(name)?.clientHeight ?? 0), "main");
    await page.resize(1920, 1080 + bars);
    for (const input of ["pan", "zoom"]) {
      await page.evaluate(press, ["f"]);
      report(pattern, `${face}, ${input}`, await page.evaluate(frameTimes, { input, milliseconds: MILLISECONDS }), true);
    }
    await page.evaluate(press, ["f"]);
    report(pattern, `${face}, key`, await page.evaluate(keyDelays, KEYS), false);
    await page.evaluate(press, []);
  } finally {
    await Promise.all([page.close(), server.stop()]);
  }
}

/**
 * @param {string} pattern
 * @param {boolean} hasTrails
 */
async function measureTerminal(pattern, hasTrails) {
  const env = { ...process.env, LIFE: program("release"), PATTERN: pattern };
  const child = spawn("script", ["-qfc", 'stty cols 240 rows 67; exec "$LIFE" play "$PATTERN"', "/dev/null"], { env });
  let output = "";
  child.stdout.setEncoding("latin1").on("data", (text) => (output = output.slice(-(1 << 20)) + text));
  /**
   * @param {string} keys
   * @param {string} answer
   */
  const time = async (keys, answer) => {
    const start = performance.now();
    output = "";
    child.stdin.write(keys);
    while (!output.includes(answer)) await once(child.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    return performance.now() - start;
  };
  try {
    await time("", "Paused");
    await time(`${FASTER}${hasTrails ? TRAILS : ""}\r`, "Running");
    const delays = [];
    for (let index = 0; index < KEYS; index++) {
      await sleep(100 + Math.random() * 50);
      delays.push(await time("\r", "Paused"));
      await time("\r", "Running");
    }
    report(pattern, `terminal${hasTrails ? " with trails" : ""}, key`, delays, false);
  } finally {
    child.stdin.end("q");
    await once(child, "exit");
  }
}

console.log("| Pattern | Measure | Median | 95th percentile | Worst | Frames a second |\n|---|---|---|---|---|---|");
for (const pattern of process.argv.length > 2 ? process.argv.slice(2) : HEAVY) {
  for (const measure of [measureBrowser, measureTerminal]) {
    for (const hasTrails of [false, true]) await measure(pattern, hasTrails);
  }
}
