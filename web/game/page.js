// What the game asks of the page around it.

import { canvas, element } from "./elements.js";

export { fail } from "./failure.js";

let ownServer = "";
let alarm = 0;

/** Asks the game for a frame. */
export let wake = () => {};

/** @param {string} server */
export function setUp(server) {
  ownServer = server;
  document.addEventListener("fullscreenchange", () => wake());
}

/** @param {() => void} callback */
export function onWake(callback) {
  wake = callback;
}

/** @param {number} milliseconds */
export function setAlarm(milliseconds) {
  clearTimeout(alarm);
  alarm = setTimeout(wake, milliseconds);
}

export function reveal() {
  element("loading", HTMLElement).hidden = true;
  canvas().focus();
}

export const server = () => ownServer;
export const prefersTouch = () => matchMedia("(pointer: coarse)").matches;
export const prefersCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const canFillScreen = () => Boolean(document.fullscreenEnabled);
export const isFullScreen = () => Boolean(document.fullscreenElement);

/** @param {boolean} isFull */
export function setFullScreen(isFull) {
  if (isFull === isFullScreen()) return;
  const change = isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  // The setting shows that it has been refused.
  change.catch(() => {});
}

export function showNotices() {
  open("NOTICES.txt");
}

/** A test sets it before the page loads. */
export const isProbed = () => "probe" in window;

/** @param {string} report */
export function tellProbe(report) {
  Object.assign(window, { probe: report });
}
