// The types of number that binary files hold, by NumPy's codes for them.
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { discard } from '../../platform/memory.ts';

export interface Element {
  /** Such as `int16`. */
  name: string;
  size: number;
  /** Takes over the bytes of whole elements. */
  decode: (bytes: Uint8Array<ArrayBuffer>) => Samples;
}

function fromHalf(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
}

/** The x87's 80 bits, padded to 16 bytes, which is what `longdouble` is on a PC. */
function fromExtended(buffer: ArrayBuffer): Float64Array {
  const view = new DataView(buffer);
  return Float64Array.from({ length: buffer.byteLength / 16 }, (_, index) => {
    const digits = Number(view.getBigUint64(16 * index, true));
    const top = view.getUint16(16 * index + 8, true);
    return (top >> 15 ? -digits : digits) * 2 ** -63 * 2 ** ((top & 0x7fff) - 16_383);
  });
}

/** Each type goes into the narrowest array of samples that holds it exactly, or else into doubles. */
const DECODERS: Partial<Record<string, (buffer: ArrayBuffer) => Samples>> = {
  b1: (buffer) => new Int16Array(new Uint8Array(buffer)),
  u1: (buffer) => new Int16Array(new Uint8Array(buffer)),
  i1: (buffer) => new Int16Array(new Int8Array(buffer)),
  i2: (buffer) => new Int16Array(buffer),
  u2: (buffer) => new Float32Array(new Uint16Array(buffer)),
  f2: (buffer) => Float32Array.from(new Uint16Array(buffer), fromHalf),
  f4: (buffer) => new Float32Array(buffer),
  i4: (buffer) => new Float64Array(new Int32Array(buffer)),
  u4: (buffer) => new Float64Array(new Uint32Array(buffer)),
  i8: (buffer) => Float64Array.from(new BigInt64Array(buffer), Number),
  u8: (buffer) => Float64Array.from(new BigUint64Array(buffer), Number),
  f8: (buffer) => new Float64Array(buffer),
  f16: fromExtended,
};

const KINDS: Partial<Record<string, string>> = { i: 'int', u: 'uint', f: 'float' };

/** For a code such as `<i2`, `>f4` or `u1`. Nothing for what is not a real number. */
export function elementOf(code: string): Element | undefined {
  const [, order, kind = '', digits = ''] = /^([<>|=]?)([a-z])(\d+)$/.exec(code) ?? [];
  const decode = DECODERS[kind + digits];
  const size = Number(digits);
  if (!decode) return undefined;
  return {
    name: kind === 'b' ? 'bool' : `${KINDS[kind] ?? ''}${8 * size}`,
    size,
    decode(bytes) {
      for (let at = 0; order === '>' && at < bytes.length; at += size)
        bytes.subarray(at, at + size).reverse();
      return decode(bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : bytes.slice().buffer);
    },
  };
}

/** For a large block. Where the samples are of a wider type than the bytes, those are freed at once. */
export function decodeAndDiscard({ decode }: Element, bytes: Uint8Array<ArrayBuffer>): Samples {
  const samples = decode(bytes);
  if (samples.buffer !== bytes.buffer) discard(bytes);
  return samples;
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** The bytes that a value of this type takes once it is read. */
export function sampleSizeOf({ name, size }: Pick<Element, 'name' | 'size'>): number {
  if (size === 1 || name === 'int16') return 2;
  return size === 2 || name === 'float32' ? 4 : 8;
}

/** For a name such as `int16`, which is little-endian, or `float32be`. */
export function elementNamed(name: string): Element | undefined {
  if (name === 'bool') return elementOf('b1');
  const [, kind = '', bits, order] = /^(int|uint|float)(8|16|32|64)(le|be)?$/.exec(name) ?? [];
  return elementOf(`${order === 'be' ? '>' : '<'}${kind.charAt(0)}${Number(bits) / 8}`);
}
