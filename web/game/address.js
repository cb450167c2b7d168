// The page's address, and the browser's Back button.
//
// Beyond the title screen, the page has a second entry in the browser's history. Going back from it
// then stays in the page, and is the game's to answer.

import { wake } from "./page.js";

const OUTER = "outer";
const INNER = "inner";

let current = "";
let isBeyondTitle = false;
let hasGoneBack = false;

export function setUp() {
  current = location.href;
  addEventListener("popstate", ({ state }) => {
    if (state !== OUTER) {
      // Another of the game's links has been pasted into the address bar, or gone forward to.
      if (location.href !== current) location.reload();
    } else if (isBeyondTitle) {
      history.replaceState(OUTER, "", current);
      hasGoneBack = true;
      wake();
    } else {
      history.back();
    }
  });
}

/** @param {boolean} isBeyond */
export function setBeyondTitle(isBeyond) {
  isBeyondTitle = isBeyond;
  if (!isBeyond || history.state === INNER || location.href !== current) return;
  history.replaceState(OUTER, "");
  history.pushState(INNER, "");
}

export function takeBack() {
  const had = hasGoneBack;
  hasGoneBack = false;
  return had;
}

export const pageAddress = () => location.origin + location.pathname.replace(/index\.html$/, "");

export function fragment() {
  // Some chats escape these in a link.
  return location.hash.slice(1).replace(/%(3A|2F|3D)/gi, decodeURIComponent);
}

/** @param {string} wanted */
export function setFragment(wanted) {
  // An address that is not the game's own doing is about to be loaded.
  if (wanted === fragment() || location.href !== current) return;
  history.replaceState(history.state, "", location.pathname + location.search + (wanted && `#${wanted}`));
  current = location.href;
}
