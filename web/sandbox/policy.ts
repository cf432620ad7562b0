// The content security policies of the page and of the sandbox's frame. The build reads this too.
import { sha256 } from '@noble/hashes/sha2.js';

/**
 * The only script that the frame runs. It starts the text it is sent as a worker, gives that any further
 * port, and passes on what it says. The text never runs in the frame itself, which could navigate, and so make a request.
 */
const BOOT = `onmessage = ({ source, data, ports: [port, ...lent] }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: 'text/javascript' })));
  worker.postMessage(null, lent);
  worker.onmessage = (event) => port.postMessage(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    port.postMessage({ problem: 'unreadable', detail: event.message ?? '', line: event.lineno ?? 0 });
  };
};`;

/** The boot script, as a policy names it. */
const BOOT_HASH = `'sha256-${btoa(String.fromCharCode(...sha256(new TextEncoder().encode(BOOT))))}'`;

/** A worker that is made from a blob inherits this. The statistics of an attack script are WebAssembly. */
const FRAME_POLICY = `default-src 'none'; script-src ${BOOT_HASH} 'wasm-unsafe-eval'; worker-src blob:`;

export const FRAME_DOCUMENT = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${FRAME_POLICY}"><script>${BOOT}</script>`;

/**
 * The app talks to its own origin and no other. Unicorn's blocks are compiled as it runs. The frame
 * is bound by this policy as well as its own, so this one must allow its script and its worker.
 */
export const PAGE_POLICY = [
  "default-src 'self'",
  `script-src 'self' 'wasm-unsafe-eval' ${BOOT_HASH}`,
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
].join('; ');
