// The workers in which bots and solvers think, each about one question at a time.

import { fail } from "./failure.js";

/** @type {WebAssembly.Module} */
let program;
/** @type {Worker[]} */
const idle = [];

/**
 * The first is started at once, so that a bot need not wait for it.
 * @param {WebAssembly.Module} compiled
 */
export function setUp(compiled) {
  program = compiled;
  idle.push(startWorker());
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "A worker for the bots could not be loaded.");
  worker.postMessage(program);
  return worker;
}

export class Thought {
  /** @type {Worker | undefined} Until it has answered. */
  #worker;

  /**
   * @param {string} kind
   * @param {string} request
   */
  constructor(kind, request) {
    const worker = idle.pop() ?? startWorker();
    this.#worker = worker;
    /** @type {Promise<string>} */
    this.answer = new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        this.#worker = undefined;
        idle.push(worker);
        resolve(data);
      };
    });
    worker.postMessage([kind, request]);
  }

  cancel() {
    this.#worker?.terminate();
  }
}
