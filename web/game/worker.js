// A worker. It is sent the compiled game, and then one question after another.

import init, { answer } from "./gridlock.js";

/** @type {Promise<unknown> | undefined} */
let ready;

onmessage = ({ data }) => {
  if (ready) ready.then(() => postMessage(answer(data[0], data[1]))).catch(reportError);
  else ready = init({ module_or_path: data });
};
