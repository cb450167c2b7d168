// Loads the game, and starts it.

import * as address from "./address.js";
import { canvas, element } from "./elements.js";
import { fail, showFailure } from "./failure.js";
import * as files from "./files.js";
import init from "./gridlock.js";
import * as keys from "./keys.js";
import * as page from "./page.js";
import * as typing from "./typing.js";
import * as workers from "./workers.js";

const FOLDER = new URL(".", import.meta.url).href;

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @param {string} name */
async function get(name) {
  const { ok, status, body, headers } = await fetch(FOLDER + name);
  if (!ok || !body) throw new Error(`the host answers ${status}`);
  return { body, wasPacked: headers.has("Content-Encoding") };
}

/** The plainest hosts compress nothing, so from those the page gets a packed copy by its name. */
async function getProgram() {
  const plain = await get("gridlock_bg.wasm");
  if (plain.wasPacked) return plain.body;
  plain.body.cancel();
  const { body, wasPacked } = await get("gridlock_bg.wasm.gz");
  return wasPacked ? body : body.pipeThrough(new DecompressionStream("gzip"));
}

/** It is compiled as it comes in. */
async function download() {
  const program = await getProgram();
  const progress = element("progress", HTMLProgressElement);
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // Not every host knows the type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(program.pipeThrough(counter), { headers }));
}

/** `server.txt` has its address, which may be relative. */
async function findServer() {
  const response = await fetch("server.txt");
  const text = response.ok ? (await response.text()).trim() : "";
  // Some hosts answer with the page for any file that they lack.
  const address = /[\s<]/.test(text) ? "" : text;
  return /^[./]/.test(address) ? new URL(address, location.href).href.replace(/\/$/, "") : address;
}

async function start() {
  if (!hasWebGl2()) {
    return showFailure(
      "This browser cannot draw the game",
      "Gridlock needs WebGL2. Turn on hardware acceleration in the browser's settings, or try a current Chrome, Edge, Firefox or Safari.",
    );
  }
  if (typeof WebAssembly === "undefined") {
    return showFailure("This browser cannot run the game", "Gridlock needs WebAssembly, which is switched off.");
  }
  let program, server;
  try {
    [program, server] = await Promise.all([download(), findServer().catch(() => "")]);
  } catch (error) {
    const advice =
      error instanceof WebAssembly.CompileError
        ? "Try again. If this comes back, the browser may be too old: Safari has to be 16.4 or later."
        : "Check the connection, and try again.";
    return showFailure("The game could not be loaded", advice, String(error));
  }
  element("stage", HTMLElement).textContent = "Starting...";
  // An error in a browser's extension is none of the game's.
  addEventListener("error", ({ filename, message }) => {
    if (filename.startsWith(FOLDER) || filename.startsWith("wasm:")) fail(message);
  });
  canvas().addEventListener("webglcontextlost", () => fail("The browser has taken the graphics away."));
  page.setUp(server);
  address.setUp();
  workers.setUp(program);
  files.setUp();
  keys.setUp();
  typing.setUp();
  await init({ module_or_path: program });
}

start().catch((error) => fail(String(error)));
