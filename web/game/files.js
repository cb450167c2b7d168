// Files that come into the page, and files and links that go out.

import { canvas, element } from "./elements.js";

/** More than any file that the game takes, and little enough for its memory. */
const MOST_BYTES = 64 << 20;

/** @type {(files: Map<string, Uint8Array>) => void} */
let take = () => {};

const picker = () => element("files", HTMLInputElement);

/** @param {typeof take} callback */
export function onOpened(callback) {
  take = callback;
}

/** @param {FileList | null | undefined} chosen */
async function read(chosen) {
  const files = new Map();
  for (const file of Array.from(chosen ?? [])) {
    // A folder has no bytes to read, and the game says what is wrong with an empty file.
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(() => []);
    files.set(file.name, new Uint8Array(bytes));
  }
  take(files);
}

export function setUp() {
  picker().addEventListener("change", async () => {
    await read(picker().files);
    // So that a file can be chosen again once it has been mended.
    picker().value = "";
    canvas().focus();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    read(event.dataTransfer.files);
  });
  element("sharing", HTMLDialogElement).addEventListener("close", () => canvas().focus());
}

export function browse() {
  picker().click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * It is shown too, since a page that is not secure has no clipboard.
 * @param {string} url
 */
export function offerLink(url) {
  const [heading, send] = [element("copied", HTMLElement), element("send", HTMLButtonElement)];
  const link = element("link", HTMLInputElement);
  heading.textContent = "Copy this link";
  link.value = url;
  send.hidden = !navigator.share;
  // It is refused if the player thinks better of it.
  send.onclick = () => navigator.share({ url }).catch(() => {});
  element("sharing", HTMLDialogElement).showModal();
  link.select();
  link.scrollLeft = 0;
  navigator.clipboard?.writeText(url).then(
    () => (heading.textContent = "The link is copied"),
    () => {},
  );
}
