// Zip archives, which .npz files and zipped projects are.
import { configure, type FileEntry, Reader, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import { platform } from '#platform';
import { UserError } from '../../../emulator/errors.ts';
import type { Checksum } from '../../platform/platform.ts';
import { readExactly, type Source } from '../source.ts';

configure({ useWebWorkers: false, chunkSize: 2 ** 20 });

const MOST_MEMBERS = 1000;

class SourceReader extends Reader<Source> {
  constructor(private readonly source: Source) {
    super(source);
    this.size = source.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return this.source.read(offset, length);
  }
}

function damaged(name: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError(
    `${name} is damaged or cut short (${error instanceof Error ? error.message : String(error)}).`,
  );
}

/** A member as it is unpacked. It can only go forward. */
class Unpacking {
  position = 0;
  private readonly chunks: ReadableStreamDefaultReader<Uint8Array>;
  private rest: Uint8Array = new Uint8Array();

  constructor(entry: FileEntry) {
    let fail: (error: unknown) => void = () => undefined;
    const pipe = new TransformStream<Uint8Array, Uint8Array>({
      start: (controller) => (fail = controller.error.bind(controller)),
    });
    entry.getData(pipe.writable).catch(fail);
    this.chunks = pipe.readable.getReader();
  }

  /** Goes on to `end`, and copies what it passes `into` the last of that. */
  async advance(end: number, into?: Uint8Array): Promise<void> {
    while (this.position < end) {
      if (this.rest.length === 0) {
        const { done, value } = await this.chunks.read();
        if (done) throw new Error('it is shorter than it says');
        this.rest = value;
      }
      const part = this.rest.subarray(0, end - this.position);
      into?.set(part, into.length - (end - this.position));
      this.position += part.length;
      this.rest = this.rest.subarray(part.length);
    }
  }

  /** The checksum is checked only at the very end. */
  async finish(): Promise<void> {
    if (!(await this.chunks.read()).done) throw new Error('it is longer than it says');
  }

  close(): void {
    this.chunks.cancel().catch(() => undefined);
  }
}

/** Reads bytes that lie within the member. One read ends before the next begins. */
type Read = (offset: number, length: number) => Promise<Uint8Array<ArrayBuffer>>;

/** It is quick when read in order. Going back unpacks it again from its start. */
function readerOfPacked(entry: FileEntry): Read {
  let unpacking: Unpacking | undefined;
  return async (offset, length) => {
    if (!unpacking || unpacking.position > offset) {
      unpacking?.close();
      unpacking = new Unpacking(entry);
    }
    const bytes = new Uint8Array(length);
    await unpacking.advance(offset);
    await unpacking.advance(offset + length, bytes);
    if (unpacking.position === entry.uncompressedSize) await unpacking.finish();
    return bytes;
  };
}

/** Straight from the archive, in any order. It is checked once it has been read from end to end. */
function readerOfStored(entry: FileEntry, archive: Source): Read {
  let opened: { start: number; checksum: Checksum } | undefined;
  let checked = 0;

  async function open(): Promise<NonNullable<typeof opened>> {
    // This reads only the member's own header.
    await entry.getData(new WritableStream(), { checkOverlappingEntryOnly: true });
    const start = entry.localDirectory?.dataOffset;
    if (start === undefined || entry.compressedSize !== entry.uncompressedSize)
      throw new Error('it is not the size that it says');
    return { start, checksum: await platform.newChecksum() };
  }

  return async (offset, length) => {
    const { start, checksum } = (opened ??= await open());
    const bytes = await readExactly(archive, start + offset, length);
    if (offset > checked || offset + length <= checked) return bytes;
    checksum.add(bytes.subarray(checked - offset));
    checked = offset + length;
    if (checked === entry.uncompressedSize && checksum.value() !== entry.crc32)
      throw new Error('its checksum is wrong');
    return bytes;
  };
}

const STORED = 0;

function sourceOf(entry: FileEntry, name: string, archive: Source): Source {
  const size = entry.uncompressedSize;
  const newReader = (): Read =>
    entry.compressionMethod === STORED ? readerOfStored(entry, archive) : readerOfPacked(entry);
  let read = newReader();
  let turn: Promise<unknown> = Promise.resolve();

  return {
    name,
    size,
    read(offset, length) {
      const reading = turn.then(() => read(offset, Math.max(0, Math.min(length, size - offset))));
      turn = reading.catch(() => (read = newReader()));
      return reading.catch((error: unknown) => Promise.reject(damaged(name, error)));
    },
  };
}

/** The archive's files, by their paths. */
export async function openZip(source: Source): Promise<Map<string, Source>> {
  const members = new Map<string, Source>();
  try {
    for await (const entry of new ZipReader(new SourceReader(source), {
      checkCrc32: true,
    }).getEntriesGenerator()) {
      if (entry.directory || entry.filename.startsWith('__MACOSX/')) continue;
      if (entry.encrypted) throw new UserError(`${source.name} is locked with a password. Unpack it first.`);
      members.set(
        entry.filename,
        sourceOf(entry, `"${entry.filename.replace(/\.npy$/, '')}" in ${source.name}`, source),
      );
      if (members.size > MOST_MEMBERS)
        throw new UserError(`${source.name} holds more than the limit of 1,000 files.`);
    }
  } catch (error) {
    throw damaged(source.name, error);
  }
  return members;
}

function streamOf(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}

/** With no date of its own, the same contents always make the same file. */
const ENTRY_OPTIONS = {
  level: 0,
  zip64: true,
  extendedTimestamp: false,
  lastModDate: new Date(1980, 0, 1, 12),
};

/** Writes each member in turn, uncompressed: noise does not compress. */
export async function writeZip(
  output: WritableStream<Uint8Array>,
  members: Iterable<[name: string, bytes: AsyncIterable<Uint8Array>]>,
): Promise<void> {
  const archive = new ZipWriter(output, ENTRY_OPTIONS);
  for (const [name, bytes] of members) await archive.add(name, streamOf(bytes));
  await archive.close();
}
