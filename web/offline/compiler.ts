// Keeps the C compiler for offline use, and knows whether it is kept.
import { Cell } from '../ui/kept.ts';
import { compilerCacheOf, WHICH_FILES } from './compiler-files.ts';

export type CompilerState = 'absent' | 'saving' | 'kept' | 'failed';

export const offlineCompiler = new Cell<CompilerState>('absent');

async function askForAddresses(): Promise<string[]> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage(WHICH_FILES, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data as string[])));
}

const cacheName = (): string => compilerCacheOf(new URL('.', location.href).href);

/** Fetches what is missing, and then drops the files of earlier releases. */
export async function keepCompiler(): Promise<void> {
  if (offlineCompiler.value === 'saving') return;
  offlineCompiler.set('saving');
  try {
    const cache = await caches.open(cacheName());
    const addresses = await askForAddresses();
    const wanted = new Set(addresses.map((address) => new URL(address, location.href).href));
    const held = (await cache.keys()).map(({ url }) => url);
    await cache.addAll([...wanted].filter((address) => !held.includes(address)));
    for (const address of held) if (!wanted.has(address)) await cache.delete(address);
    offlineCompiler.set('kept');
  } catch {
    offlineCompiler.set('failed');
  }
}

/** Whoever has kept the compiler of one release gets that of the next. */
export async function renewCompiler(): Promise<void> {
  if (await caches.has(cacheName())) await keepCompiler();
}
