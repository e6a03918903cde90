// What a user does on the page, and sees there, in either browser.

import { existsSync } from "node:fs";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Only there to turn a hang into a failure. */
export const PATIENCE = 60_000;
/** Clicks in one place are this far apart. */
const NO_DOUBLE_CLICK = 550;

/**
 * Waits until `isDone` says so, or else fails with what `describe` says.
 * @param {() => Promise<boolean>} isDone
 * @param {() => string} describe
 */
export async function until(isDone, describe) {
  for (const end = Date.now() + PATIENCE; !(await isDone()); await sleep(10)) {
    if (Date.now() > end) throw new Error(describe());
  }
}

export class User {
  lastClick = { x: 0, y: 0, time: 0 };

  /**
   * @param {import("puppeteer-core").Page} page
   * @param {string} folder Their files. Downloads go to the folder above it.
   * @param {boolean} hasFingers
   */
  constructor(page, folder, hasFingers) {
    this.page = page;
    this.folder = folder;
    this.hasFingers = hasFingers;
  }

  /**
   * Changes the address's fragment, and waits for the page to load itself again.
   * @param {string} fragment
   */
  follow(fragment) {
    return this.leaveBy(() => this.page.evaluate((hash) => (location.hash = hash), fragment));
  }

  /**
   * Waits for the page to load itself again.
   * @param {() => Promise<unknown>} act
   */
  async leaveBy(act) {
    const loaded = new Promise((resolve) => this.page.once("load", resolve));
    await act();
    await loaded;
  }

  /**
   * The text of an element, or null if it cannot be seen.
   * @param {string} selector
   */
  text(selector) {
    return this.page.$eval(selector, (element) => {
      const text = element instanceof HTMLInputElement || element instanceof HTMLSelectElement ? element.value : element.textContent;
      return element.checkVisibility() ? text : null;
    });
  }

  /**
   * Waits until the elements with these ids show these texts. null stands for hidden.
   * @param {Record<string, string | RegExp | null>} texts
   */
  async sees(texts) {
    for (const [id, wanted] of Object.entries(texts)) {
      /** @type {string | null} */
      let text;
      const matches = async () => {
        text = await this.text(`#${id}`);
        return wanted instanceof RegExp ? text !== null && wanted.test(text) : text === wanted;
      };
      await until(matches, () => `#${id} shows ${JSON.stringify(text)}, not ${wanted}`);
    }
  }

  /**
   * The middle of the button with this name, once it can be seen.
   * @param {string} name
   * @returns {Promise<[number, number]>}
   */
  async find(name) {
    const found = await this.page.waitForFunction((wanted) => {
      const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button");
      const names = (/** @type {Element} */ each) => [each.ariaLabel, each.textContent, each.querySelector("b, small")?.textContent];
      const button = [...buttons].find((each) => each.checkVisibility() && names(each).includes(wanted));
      button?.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = button?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    }, {}, name).catch(() => Promise.reject(new Error(`there is no button ${name}`)));
    return /** @type {Promise<[number, number]>} */ (found.jsonValue());
  }

  /**
   * Clicks or taps each button or point in turn.
   * @param {...(string | [number, number])} targets
   */
  async click(...targets) {
    for (const target of targets) {
      const [x, y] = typeof target === "string" ? await this.find(target) : target;
      const last = this.lastClick;
      if (Math.hypot(x - last.x, y - last.y) < 30) await sleep(Math.max(0, last.time + NO_DOUBLE_CLICK - Date.now()));
      await (this.hasFingers ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      this.lastClick = { x, y, time: Date.now() };
    }
  }

  /** @param {...string} chords As in "Control+z". */
  async press(...chords) {
    for (const chord of chords) {
      const keys = /** @type {import("puppeteer-core").KeyInput[]} */ (chord.split(/\+(?=.)/));
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** @param {string} text */
  async type(text) {
    for (const key of text) await this.press(key === "\n" ? "Enter" : key);
  }

  /**
   * Sets a field or a slider, as typing or dragging would.
   * @param {string} id
   * @param {string} value
   */
  fill(id, value) {
    return this.page.$eval(`#${id}`, (element, text) => {
      Object.assign(element, { value: text });
      for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
  }

  /** @param {string} rule */
  async setRule(rule) {
    await this.click("Rule");
    await this.fill("rule-text", rule);
    await this.click("Change");
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  async drag(from, to) {
    if (this.hasFingers) {
      const finger = await this.page.touchscreen.touchStart(...from);
      await finger.move(...to);
      // A finger that lifts at speed flings, and Chromium spends the next tap on stopping that.
      await sleep(100);
      await finger.move(...to);
      return finger.end();
    }
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to);
    await this.page.mouse.up();
  }

  /** Draws three cells in a row, away from the middle. */
  drawLine() {
    return this.drag([100, 480], [132, 480]);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   */
  async open(name, contents) {
    await writeFile(join(this.folder, name), contents);
    await (await this.page.$("input#file"))?.uploadFile(join(this.folder, name));
  }

  /**
   * Waits for a download, and takes it away.
   * @param {string} name
   */
  async downloaded(name) {
    const path = join(this.folder, "..", name);
    // Firefox keeps the name with an empty file until the contents are whole.
    await until(async () => existsSync(path) && (await stat(path)).size > 0, () => `${name} was not downloaded`);
    const contents = await readFile(path);
    await rm(path);
    return contents;
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((given) => navigator.clipboard.writeText(given), text);
    await (this.hasFingers ? this.click("More", "Paste") : this.press("Control+v"));
  }

  /** The names of the buttons that are marked as chosen, within `selector`. */
  chosen(selector = "body") {
    return this.page.$$eval(`${selector} [aria-pressed="true"]`, (buttons) => buttons.map((button) => button.textContent));
  }

  /**
   * The least sum of red, green and blue around a point of the window. One pixel alone could be on a grid line.
   * @param {[number, number]} point
   */
  brightness(point) {
    return this.page.$eval("canvas", (canvas, [x, y]) => {
      const pixels = canvas.getContext("2d")?.getImageData(x, y - canvas.getBoundingClientRect().top, 2, 2).data ?? [];
      return Math.min(...[0, 12].map((start) => pixels[start] + pixels[start + 1] + pixels[start + 2]));
    }, point);
  }

  /**
   * Waits until the canvas has a colour, given as its red, green and blue.
   * @param {[number, number, number]} colour
   */
  async seesColour(colour) {
    const has = () => this.page.$eval("canvas", (canvas, [red, green, blue]) => {
      const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? new ImageData(1, 1);
      return new Uint32Array(data.buffer).includes(new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0]);
    }, colour);
    await until(has, () => `the picture has no ${colour}`);
  }
}
