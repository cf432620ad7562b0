import type { Platform } from './platform.ts';

const addresses = import.meta.glob<string>('../../build/**/*.{wasm,elf}', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export const platform: Platform = {
  coreCount: navigator.hardwareConcurrency,
  async readBinary(name) {
    const response = await fetch(addresses[`../../build/${name}`] ?? name);
    if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status}).`);
    return new Uint8Array(await response.arrayBuffer());
  },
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
