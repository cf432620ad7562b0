// Deflated bytes, as zip archives and MATLAB files hold them, read as if they were a file.
import { inflate } from '#inflate';
import { UserError } from '../../../common/errors.ts';
import type { Packing } from '../../platform/platform.ts';
import type { Source } from './source.ts';

/** Deflate packs a thousand bytes into one at best, so what one slice unpacks to always fits in memory. */
const SLICE_BYTES = 2 ** 15;

const MOST_READ_BYTES = 2 ** 20;

/** Each holds some buffers, and an archive may have thousands of members of which only the header is read. */
const MOST_IDLE = 8;

export function damaged(name: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError(
    `${name} is damaged or cut short (${error instanceof Error ? error.message : String(error)}).`,
  );
}

async function* slicesOf(source: Source): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (let offset = 0; offset < source.size;) {
    const bytes = await source.read(offset, Math.min(MOST_READ_BYTES, Math.max(SLICE_BYTES, offset)));
    if (bytes.length === 0) return;
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield bytes.subarray(at, at + SLICE_BYTES);
    offset += bytes.length;
  }
}

/** It can only go forward. */
class Unpacking {
  position = 0;
  private rest: Uint8Array = new Uint8Array();

  constructor(private readonly chunks: AsyncIterator<Uint8Array>) {}

  /** Goes on to `end`, and copies what it passes `into` the last of that. */
  async advance(end: number, into?: Uint8Array): Promise<void> {
    while (this.position < end) {
      if (this.rest.length === 0) {
        const next = await this.chunks.next();
        if (next.done) throw new Error('it is shorter than it says');
        this.rest = next.value;
      }
      const part = this.rest.subarray(0, end - this.position);
      into?.set(part, into.length - (end - this.position));
      this.position += part.length;
      this.rest = this.rest.subarray(part.length);
    }
  }

  /** Any checksum is checked only at the very end. */
  async finish(): Promise<void> {
    if (this.rest.length > 0 || !(await this.chunks.next()).done)
      throw new Error('it is longer than it says');
  }

  close(): void {
    this.chunks.return?.().catch(() => undefined);
  }
}

/** Those that wait for their next read, the longest waiting first, each by the source that it is for. */
const idle = new Map<object, Unpacking>();

function putAside(owner: object, unpacking: Unpacking): void {
  idle.set(owner, unpacking);
  for (const [oldest, each] of idle) {
    if (idle.size <= MOST_IDLE) return;
    each.close();
    idle.delete(oldest);
  }
}

/** Padding may follow the last bytes that a reader wants. */
const MOST_PADDING_BYTES = 7;

/** It is quick when read in order. `size` is that of the unpacked bytes. */
export function unpacked(packed: Source, size: number, packing: Packing): Source {
  let turn: Promise<unknown> = Promise.resolve();

  async function read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    let unpacking = idle.get(source);
    idle.delete(source);
    if (!unpacking || unpacking.position > offset) {
      unpacking?.close();
      unpacking = new Unpacking(inflate(slicesOf(packed), packing)[Symbol.asyncIterator]());
    }
    const bytes = new Uint8Array(length);
    await unpacking.advance(offset);
    await unpacking.advance(offset + length, bytes);
    if (size - unpacking.position > MOST_PADDING_BYTES) {
      putAside(source, unpacking);
    } else {
      await unpacking.advance(size);
      await unpacking.finish();
    }
    return bytes;
  }

  const source: Source = {
    name: packed.name,
    size,
    isPacked: true,
    read(offset, length) {
      const reading = turn.then(() => read(offset, Math.max(0, Math.min(length, size - offset))));
      turn = reading.then(
        () => undefined,
        () => undefined,
      );
      return reading.catch((error: unknown) => Promise.reject(damaged(packed.name, error)));
    },
  };
  return source;
}
