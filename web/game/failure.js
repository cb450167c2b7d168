// Tells the player why there is no game.

import { element } from "./elements.js";

/**
 * Only the first counts, since the rest follow from it.
 * @param {string} headline
 * @param {string} advice
 */
export function showFailure(headline, advice, cause = "") {
  const failure = element("failure", HTMLElement);
  if (!failure.hidden) return;
  for (const [id, text] of Object.entries({ headline, advice, cause })) {
    element(id, HTMLElement).textContent = text;
  }
  element("reload", HTMLButtonElement).onclick = () => location.reload();
  failure.hidden = false;
}

/** @param {string} cause */
export function fail(cause) {
  console.error(cause);
  showFailure("The game has stopped", "Matches are saved with every order. Reload to go on.", cause);
}
