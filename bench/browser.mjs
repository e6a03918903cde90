// A headless Chromium, driven through the bare DevTools protocol. A test library has every WebSocket message copied to
// itself, which takes several times as long as showing the frame does.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHROMIUM_FLAGS, findChromium } from "../tests/web/support.js";

/** @param {string} url */
export async function openPage(url) {
  const profile = await mkdtemp(join(tmpdir(), "life-bench-"));
  const flags = ["--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, ...CHROMIUM_FLAGS];
  const child = spawn(findChromium(), [...flags, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const [replies, requests] = [new EventEmitter(), /** @type {import("node:stream").Writable} */ (child.stdio[3])];
  let [unread, lastId] = ["", 0];
  child.stdio[4]?.on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop() ?? "";
    for (const reply of messages.map((message) => JSON.parse(message))) replies.emit(reply.method ?? String(reply.id), reply);
  });

  /**
   * @param {string} method
   * @param {object} params
   * @param {string} [sessionId]
   */
  async function call(method, params, sessionId) {
    requests.write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(replies, String(lastId), { signal: AbortSignal.timeout(60_000) });
    if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails));
    return result;
  }

  const { targetId } = await call("Target.createTarget", { url: "about:blank" });
  const { sessionId: session } = await call("Target.attachToTarget", { targetId, flatten: true });
  await call("Page.enable", {}, session);
  await Promise.all([once(replies, "Page.loadEventFired"), call("Page.navigate", { url }, session)]);
  return {
    /** @type {(width: number, height: number) => Promise<unknown>} */
    resize: (width, height) =>
      call("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false }, session),
    /** @type {<A, R>(work: (argument: A) => R, argument: A) => Promise<Awaited<R>>} */
    async evaluate(work, argument) {
      const expression = `(${work})(${JSON.stringify(argument)})`;
      return (await call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }, session)).result.value;
    },
    async close() {
      child.kill();
      await once(child, "exit");
      await rm(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
