// Blosc, which Zarr 2 packs its chunks with unless told. A chunk is a header, a list of where its blocks begin, and the
// blocks. Before a block is packed, like bytes or like bits of its elements may be put together.
import { decompress } from 'fzstd';
import { inflate } from '#inflate';
import { concatBytes } from '@noble/hashes/utils.js';

const HEADER_BYTES = 16;

/** In the header's flags. Their top three bits say what packed the blocks. */
const SHUFFLES_BYTES = 0x01;
const IS_UNPACKED = 0x02;
const SHUFFLES_BITS = 0x04;
const IS_UNSPLIT = 0x10;

/** A block is packed as a stream for each byte of its elements, if they are small and many enough. */
const MOST_STREAMS = 16;
const LEAST_STREAM_BYTES = 128;

const LEAST_MATCH = 4;

/** One block of LZ4: bytes as they are, then a copy of earlier output, and so on. */
function fromLz4(input: Uint8Array, size: number): Uint8Array {
  const output = new Uint8Array(size);
  let read = 0;
  let written = 0;
  function lengthFrom(nibble: number): number {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = input[read++] as number;
    return length;
  }
  while (read < input.length) {
    const token = input[read++] as number;
    const literals = lengthFrom(token >> 4);
    if (!(read + literals <= input.length && written + literals <= size)) break;
    for (const end = read + literals; read < end;) output[written++] = input[read++] as number;
    if (read === input.length) return output.subarray(0, written);
    const distance = (input[read++] as number) + 256 * (input[read++] as number);
    const end = written + LEAST_MATCH + lengthFrom(token & 15);
    if (!(distance > 0 && distance <= written && end <= size)) break;
    for (; written < end; written++) output[written] = output[written - distance] as number;
  }
  throw new Error('an LZ4 block is damaged');
}

async function fromZlib(input: Uint8Array): Promise<Uint8Array> {
  const parts = [];
  for await (const part of inflate([input.slice()], 'deflate')) parts.push(part);
  return concatBytes(...parts);
}

const UNPACKERS: Partial<
  Record<number, (input: Uint8Array, size: number) => Uint8Array | Promise<Uint8Array>>
> = {
  1: fromLz4,
  3: fromZlib,
  4: (input) => decompress(input),
};

/** What is left over after the last whole element is never shuffled. */
function unshuffled(block: Uint8Array, elementSize: number, flags: number): Uint8Array {
  const count = Math.floor(block.length / elementSize);
  const output = block.slice();
  if (flags & SHUFFLES_BYTES && elementSize > 1) {
    for (let byte = 0; byte < elementSize; byte++)
      for (let element = 0; element < count; element++)
        output[element * elementSize + byte] = block[byte * count + element] as number;
  } else if (flags & SHUFFLES_BITS && count % 8 === 0) {
    output.fill(0, 0, count * elementSize);
    for (let bit = 0; bit < 8 * elementSize; bit++)
      for (let element = 0; element < count; element++) {
        const value = ((block[(bit * count + element) >> 3] as number) >> (element & 7)) & 1;
        (output[element * elementSize + (bit >> 3)] as number) |= value << (bit & 7);
      }
  }
  return output;
}

export class UnknownPacker extends Error {}

export async function fromBlosc(chunk: Uint8Array): Promise<Uint8Array> {
  const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
  const flags = view.getUint8(2);
  const elementSize = view.getUint8(3);
  const size = view.getUint32(4, true);
  const blockSize = view.getUint32(8, true);
  if (view.getUint32(12, true) !== chunk.length || blockSize === 0 || elementSize === 0)
    throw new Error('a chunk’s header is damaged');
  if (flags & IS_UNPACKED) return chunk.slice(HEADER_BYTES);
  const unpack = UNPACKERS[flags >> 5];
  if (!unpack) throw new UnknownPacker('Blosc with blosclz or snappy');

  const output = new Uint8Array(size);
  for (let start = 0, index = 0; start < size; start += blockSize, index++) {
    const block = output.subarray(start, start + blockSize);
    const isSplit =
      !(flags & IS_UNSPLIT) &&
      block.length === blockSize &&
      elementSize <= MOST_STREAMS &&
      blockSize >= LEAST_STREAM_BYTES * elementSize;
    const streamSize = isSplit ? Math.floor(blockSize / elementSize) : block.length;
    let at = view.getUint32(HEADER_BYTES + 4 * index, true);
    for (let filled = 0; filled < block.length; filled += streamSize) {
      const packed = chunk.subarray(at + 4, (at += 4 + view.getUint32(at, true)));
      const stream = packed.length === streamSize ? packed : await unpack(packed, streamSize);
      if (stream.length !== streamSize) throw new Error('a block is not the size that it says');
      block.set(stream, filled);
    }
    block.set(unshuffled(block, elementSize, flags));
  }
  return output;
}

/** Zarr's own LZ4, outside Blosc, is one block after its size. */
export function fromSizedLz4(chunk: Uint8Array): Uint8Array {
  return fromLz4(chunk.subarray(4), new DataView(chunk.buffer, chunk.byteOffset).getUint32(0, true));
}
