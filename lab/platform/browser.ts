import type { Platform } from './platform.ts';

const addresses = import.meta.glob<string>('../../build/**/*.{wasm,elf,kit,js}', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const addressOfBinary = (name: string): string => addresses[`../../build/${name}`] ?? name;

async function fetchBinary(name: string): Promise<Response> {
  const response = await fetch(addressOfBinary(name));
  if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status}).`);
  return response;
}

export const platform: Platform = {
  coreCount: navigator.hardwareConcurrency,
  readBinary: async (name) => new Uint8Array(await (await fetchBinary(name)).arrayBuffer()),
  streamBinary: async (name) => (await fetchBinary(name)).body ?? new Blob().stream(),
  addressOfBinary,
  async newChecksum() {
    const { createCRC32 } = await import('hash-wasm');
    const sum = await createCRC32();
    return { add: sum.update, value: () => parseInt(sum.digest(), 16) };
  },
  readAtOnce(file, offset, into) {
    const bytes = new FileReaderSync().readAsArrayBuffer((file as Blob).slice(offset, offset + into.length));
    into.set(new Uint8Array(bytes));
    return bytes.byteLength;
  },
};
