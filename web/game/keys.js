// The game swallows every key that reaches its canvas, so the browser's own are kept from it.

import { canvas } from "./elements.js";

/** @param {KeyboardEvent} event */
function isTheBrowsers({ key, code, ctrlKey, metaKey, altKey }) {
  if (["Control", "Meta", "Alt", "Shift", "F1"].includes(key)) return false;
  if (/^(F\d+|Browser.*)$/.test(key) || altKey) return true;
  // Undo, redo, and select all; by their places, on a layout that has other letters.
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  return (ctrlKey || metaKey) && !/^[zya]$/i.test(letter);
}

export function setUp() {
  const divert = (/** @type {KeyboardEvent} */ event) => {
    if (event.target === canvas() && isTheBrowsers(event)) event.stopPropagation();
  };
  addEventListener("keydown", divert, { capture: true });
}
