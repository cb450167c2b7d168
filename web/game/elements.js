// The page's elements. A worker loads the same modules, and has no page, so none is looked up early.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

export const canvas = () => element("game", HTMLCanvasElement);
