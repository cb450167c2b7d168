// The browser's field that lies over the game's.

import { canvas, element } from "./elements.js";
import { wake } from "./page.js";

/** These lead out of a field, so the game has to have them. */
const GAME_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];

const line = () => element("typing", HTMLInputElement);
const prose = () => element("typing-prose", HTMLTextAreaElement);
/** @type {() => HTMLInputElement | HTMLTextAreaElement} */
let input = line;

/** @type {number | undefined} */
let shown;
let isChanged = false;

/** @param {HTMLElement} box */
function listenTo(box) {
  box.addEventListener("input", () => {
    isChanged = true;
    wake();
  });
  box.addEventListener("keydown", (event) => {
    const movesCaret = box === prose() && event.key.startsWith("Arrow");
    if (event.isComposing || movesCaret || !GAME_KEYS.includes(event.key)) return;
    event.preventDefault();
    for (const type of ["keydown", "keyup"]) canvas().dispatchEvent(new KeyboardEvent(type, event));
  });
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    box.addEventListener(type, (event) => {
      // For Shift+Tab.
      if (event.key === "Shift") canvas().dispatchEvent(new KeyboardEvent(type, event));
    });
  }
}

export function setUp() {
  [line(), prose()].forEach(listenTo);
  // A click beside the field gives the canvas the keys, even if the game's field stays in use.
  canvas().addEventListener("keydown", (event) => {
    if (event.isTrusted && shown !== undefined) input().focus();
  });
}

/**
 * @param {number} field
 * @param {Float32Array} place
 * @param {string} text
 * @param {number} longest
 * @param {boolean} selects
 * @param {boolean} isProse
 */
export function show(field, place, text, longest, selects, isProse) {
  if (field !== shown) {
    input().hidden = true;
    input = isProse ? prose : line;
  }
  const box = input();
  const [left, top, width, height] = Array.from(place, (pixels) => `${pixels}px`);
  Object.assign(box.style, { left, top, width, height });
  if (box.value !== text) box.value = text;
  if (field === shown) return;
  shown = field;
  box.maxLength = longest;
  box.hidden = false;
  box.focus();
  if (selects) box.select();
}

export function hide() {
  if (shown === undefined) return;
  shown = undefined;
  input().hidden = true;
  canvas().focus();
}

export function takeTyped() {
  const typed = isChanged ? input().value : undefined;
  isChanged = false;
  return typed;
}
