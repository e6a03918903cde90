// Measures the one-file page against the program on one thread, and how soon it opens and answers.
//
//     cargo build --release && tools/build-page && npm ci --prefix tests/web && node bench/page.mjs [firefox]
//
// The browser is headless, with a window of 1280×800, and opens the file from the disk. A run counts from the key that
// asks for a generation until the page shows it, in a new tab. The program has AVX2 and the memory that the page gives its
// simulation, and its time is the one that it reports, less that of a run of no generations. The two take turns.

import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE_FILE, launchChromium, launchFirefox, program } from "../tests/web/support.js";

const PATTERNS = "/usr/share/golly/Patterns";
const JOBS = [
  { pattern: "soup:2048x2048", rule: "B3/S23:T2048,2048", generations: "2^12" },
  { pattern: "soup:2048x2048", generations: "2^12" },
  { pattern: `${PATTERNS}/Life/Methuselahs/lidka-predecessor.rle`, generations: "2^15" },
  { pattern: `${PATTERNS}/Life/Methuselahs/ark1.rle`, generations: "2^20" },
  { pattern: `${PATTERNS}/Life/Signal-Circuitry/Turing-Machine-3-state.rle`, generations: "2^13" },
  { pattern: `${PATTERNS}/Life/Miscellaneous/twinprimes.rle`, generations: "2^19" },
];
const LINKS = [["", "0"], ["#pattern=acorn&generation=5206", "5,206"], ["#pattern=gosper-gun&generation=10%5E30", "1.0000e30"]];
/** Each is a pattern, and the keys that set it to work. */
const WORK = [
  ["a jump", "soup:2048x2048", "g10^900"],
  ["a jump", JOBS[5].pattern, "g10^900"],
  ["a jump", `${PATTERNS}/HashLife/metapixel-galaxy.mc.gz`, "g10^900"],
  ["Identify", "soup:1024x1024", "i"],
  ["a census", JOBS[5].pattern, "c"],
  ["a census", "soup:4096x4096", "c"],
];
const ROUNDS = 5;
const MILLISECONDS = 4500;

const browser = await (process.argv[2] === "firefox" ? launchFirefox(tmpdir()) : launchChromium());

/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];
/** @param {...string} cells */
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
/** @param {number} time */
const ms = (time) => `${time.toFixed(0)} ms`;

/** Runs in the page, before its script. Notes when each generation was shown. */
function watchGenerations() {
  /** @type {Record<string, number>} */
  const times = {};
  Object.assign(window, { times });
  const note = () => (times[document.getElementById("generation")?.textContent ?? ""] ??= performance.now());
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
}

/**
 * Gives `use` a tab with storage of its own, and a way to learn when it first showed a generation.
 * @template T
 * @param {string} fragment
 * @param {(page: Awaited<ReturnType<typeof browser.newPage>>, shown: (generation: string) => Promise<number>) => Promise<T>} use
 */
async function withTab(fragment, use) {
  const profile = await browser.createBrowserContext();
  const page = await profile.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  await page.evaluateOnNewDocument(watchGenerations);
  // A new tab keeps the cores busy for a while.
  await sleep(500);
  await page.goto(PAGE_FILE.href + fragment);
  const shown = async (/** @type {string} */ text) =>
    (await page.waitForFunction((key) => Reflect.get(window, "times")[key], { polling: 100, timeout: 120_000 }, text)).jsonValue();
  return use(page, shown).finally(() => profile.close());
}

/**
 * @template T
 * @param {{ pattern: string, rule?: string }} job
 * @param {Parameters<typeof withTab<T>>[1]} use
 */
function withPattern({ pattern, rule }, use) {
  const isFile = pattern.startsWith("/");
  return withTab(isFile ? "" : `#${new URLSearchParams({ pattern, ...(rule && { rule }) })}`, async (page, shown) => {
    await shown("0");
    if (isFile) await (await page.$("input#file"))?.uploadFile(pattern);
    await page.waitForFunction(() => document.getElementById("population")?.textContent !== "0");
    await sleep(1500);
    return use(page, shown);
  });
}

/**
 * Runs in the page. Presses a key and, if there is more, types that into its dialog. Returns when.
 * @param {string} keys
 */
function give(keys) {
  dispatchEvent(new KeyboardEvent("keydown", { key: keys[0] }));
  const field = document.querySelector("dialog[open] input");
  if (field instanceof HTMLInputElement) Object.assign(field, { value: keys.slice(1) }).form?.requestSubmit();
  return performance.now();
}

/**
 * Runs in the page. Returns the time from each key to the painted answer, for as long as the editor is busy.
 * @param {number} milliseconds
 */
async function keyDelays(milliseconds) {
  const [speed, busy] = ["speed", "busy"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  /** @type {number[]} */
  const delays = [];
  const end = performance.now() + milliseconds;
  do {
    await new Promise((resolve) => setTimeout(resolve, 20 + Math.random() * 50));
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: "+-"[delays.length % 2] }));
    // The work may have ended, and opened a dialog that takes the keys.
    if (document.querySelector("#report-dialog[open]")) break;
    await new Promise((resolve) => new MutationObserver(resolve).observe(speed, { childList: true }));
    await new Promise((resolve) => setTimeout(resolve));
    delays.push(performance.now() - start);
  } while (performance.now() < end && !busy.hidden);
  return delays;
}

/** @param {(typeof JOBS)[number]} job */
function runProgram({ pattern, rule, generations }) {
  const options = ["run", pattern, ...(rule ? ["--rule", rule] : []), "-g", generations, "--threads", "1", "--simd", "avx2"];
  return JSON.parse(execFileSync(program("release"), [...options, "--max-memory", "96M", "--json"], { encoding: "utf8" }));
}

row("Pattern", "Generations", "Program", "Page", "Ratio");
row(...Array(5).fill("---"));
for (const job of JOBS) {
  /** @type {number[][]} */
  const [native, inPage] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const { seconds, generation, population } = runProgram(job);
    native.push(1000 * (seconds - runProgram({ ...job, generations: "0" }).seconds));
    const [last, expected] = [generation, population].map((digits) => BigInt(digits).toLocaleString("en"));
    inPage.push(await withPattern(job, async (page, shown) => {
      const start = await page.evaluate(give, `g${job.generations}`);
      const time = (await shown(last)) - start;
      if ((await page.$eval("#population", (element) => element.textContent)) !== expected) throw new Error(`${job.pattern} differs`);
      return time;
    }));
  }
  const [own, other] = [inPage, native].map((times) => quantile(times, 0.5));
  row(basename(job.pattern) + (job.rule ? " on a torus" : ""), job.generations, ms(other), ms(own), `${(own / other).toFixed(1)}×`);
}

console.log();
row("Address", "Shown after");
row("---", "---");
for (const [fragment, generation] of LINKS) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await withTab(fragment, (_page, shown) => shown(generation)));
  row(`\`life.html${fragment}\``, ms(quantile(times, 0.5)));
}

console.log();
row("Keys during", "Pattern", "Median", "95th percentile", "Worst");
row(...Array(5).fill("---"));
for (const [work, pattern, keys] of WORK) {
  const delays = await withPattern({ pattern }, async (page) => {
    await page.evaluate(give, keys);
    return page.evaluate(keyDelays, MILLISECONDS);
  });
  row(work, basename(pattern), ...[0.5, 0.95, 1].map((share) => ms(quantile(delays, share))));
}
await browser.close();
