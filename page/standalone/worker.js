// The whole script of a Web Worker. crates/life-wasm/src/host.rs is its other side.

/** What an instance sends out, in the order of `Post` in crates/life-wasm/src/worker.rs. */
export const POSTS = /** @type {const} */ (["message", "question", "cancel", "answer", "panic"]);

/** It is turned into text and run in the worker, so it can use nothing from outside itself. */
export function runWorker() {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  let life;
  /** @type {WebAssembly.Memory} */
  let memory;
  let [timer, isQueued] = [0, false];
  // Unlike a timer's, its messages are not held back. The page's can come between two of them.
  const turns = new MessageChannel();

  /** @type {(kind: number, number: number, address: number, length: number) => void} */
  function post(kind, number, address, length) {
    const bytes = new Uint8Array(memory.buffer, address >>> 0, length).slice();
    postMessage({ kind, number, bytes }, { transfer: [bytes.buffer] });
  }

  /** @param {Bytes} bytes */
  function give(bytes) {
    // Making room may replace the buffer.
    const address = life.input(bytes.length) >>> 0;
    new Uint8Array(memory.buffer).set(bytes, address);
  }

  function queueWork() {
    if (!isQueued) turns.port2.postMessage(null);
    isQueued = true;
  }

  turns.port1.onmessage = () => {
    isQueued = false;
    clearTimeout(timer);
    const delay = life.work();
    if (delay === 0) queueWork();
    else if (delay < Infinity) timer = self.setTimeout(queueWork, delay);
  };

  /** @param {MessageEvent<ToWorker>} event */
  self.onmessage = ({ data }) => {
    if (data.type === "ping") return postMessage({});
    if (data.type === "module") {
      const { exports } = new WebAssembly.Instance(new WebAssembly.Module(data.bytes), { life: { now: () => performance.now(), post } });
      [life, memory] = [/** @type {typeof life} */ (exports), /** @type {typeof memory} */ (exports.memory)];
      return;
    }
    if (data.type !== "start") give(data.bytes);
    if (data.type === "question") return void life.answer(data.number);
    if (data.type === "start") life.start(Math.random() * 2 ** 32);
    else if (data.type === "message") life.receive();
    else life.take_answer(data.number, Number(data.type === "failure"));
    queueWork();
  };
}
