// What the page uses of the script that `wasm-bindgen` writes.
export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function answer(kind: string, request: string): string;
