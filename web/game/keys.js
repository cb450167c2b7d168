// The game swallows every key that reaches its canvas, so the browser's own are kept from it.

import { canvas } from "./elements.js";

/** @param {KeyboardEvent} event */
function isTheBrowsers({ key, ctrlKey, metaKey, altKey }) {
  if (["Control", "Meta", "Alt", "Shift", "F1"].includes(key)) return false;
  if (/^(F\d+|Browser.*)$/.test(key) || altKey) return true;
  // Undo, redo, and select all.
  return (ctrlKey || metaKey) && !/^[zya]$/i.test(key);
}

export function setUp() {
  const divert = (/** @type {KeyboardEvent} */ event) => {
    if (event.target === canvas() && isTheBrowsers(event)) event.stopPropagation();
  };
  addEventListener("keydown", divert, { capture: true });
}
