// Zip archives, which .npz files and zipped projects are.
import { configure, type FileEntry, Reader, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import { platform } from '#platform';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { streamOf } from '../../../common/streams.ts';
import type { Checksum } from '../../platform/platform.ts';
import { damaged, unpacked } from '../tables/packed.ts';
import { partOf, readExactly, type Source } from '../tables/source.ts';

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

const STORED = 0;
const DEFLATED = 8;

const HEADER_BYTES = 30;
const HEADER_SIGNATURE = 0x04034b50;

/** A member's own header ends with the lengths of its name and its extra field, and its bytes follow those two. */
async function startOfMember(archive: Source, headerOffset: number): Promise<number> {
  const { buffer, byteOffset } = await readExactly(archive, headerOffset, HEADER_BYTES);
  const header = new DataView(buffer, byteOffset);
  if (header.getUint32(0, true) !== HEADER_SIGNATURE) throw new Error('its header is not where it should be');
  return headerOffset + HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
}

/**
 * A member, as it is once unpacked. It is checked when it has been read from end to end.
 * The library's entry takes kilobytes, and an archive may have thousands, so it is not kept.
 */
function sourceOf(entry: FileEntry, name: string, archive: Source): Source {
  const {
    uncompressedSize: size,
    compressionMethod: method,
    compressedSize,
    crc32,
    offset: headerOffset,
  } = entry;
  let opening: Promise<{ member: Source; checksum: Checksum }> | undefined;
  let checked = 0;
  let sum: number | undefined;

  async function open(): NonNullable<typeof opening> {
    if (method !== STORED && method !== DEFLATED)
      throw new UserError(`${name} is packed with something other than deflate. Unpack it first.`);
    if (method === STORED && compressedSize !== size) throw new Error('it is not the size that it says');
    const start = await startOfMember(archive, headerOffset);
    const stored = { ...partOf(archive, start, compressedSize), name };
    const member = method === STORED ? stored : unpacked(stored, size, 'deflate-raw');
    return { member, checksum: await platform.newChecksum() };
  }

  async function read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const { member, checksum } = await (opening ??= open());
    const bytes = await readExactly(member, offset, length);
    if (offset <= checked && offset + length > checked) {
      checksum.add(bytes.subarray(checked - offset));
      checked = offset + length;
    }
    if (checked === size && (sum ??= checksum.value()) !== crc32) throw new Error('its checksum is wrong');
    return bytes;
  }

  return {
    name,
    size,
    isPacked: method !== STORED,
    read: (offset, length) =>
      read(Math.min(offset, size), Math.max(0, Math.min(length, size - offset))).catch((error: unknown) =>
        Promise.reject(damaged(name, error)),
      ),
  };
}

/** The archive's files, with their paths. Two may have the same. */
export async function listZip(source: Source, most = MOST_MEMBERS): Promise<[string, Source][]> {
  const members: [string, Source][] = [];
  try {
    for await (const entry of new ZipReader(new SourceReader(source)).getEntriesGenerator()) {
      if (entry.directory || entry.filename.startsWith('__MACOSX/')) continue;
      if (entry.encrypted) throw new UserError(`${source.name} is locked with a password. Unpack it first.`);
      members.push([
        entry.filename,
        sourceOf(entry, `"${entry.filename.replace(/\.npy$/, '')}" in ${source.name}`, source),
      ]);
      if (members.length > most)
        throw new UserError(`${source.name} holds more than the limit of ${formatCount(most)} files.`);
    }
  } catch (error) {
    throw damaged(source.name, error);
  }
  return members;
}

/** The archive's files, by their paths. Of two with one path the later counts, as it does for NumPy. */
export async function openZip(source: Source, most?: number): Promise<Map<string, Source>> {
  return new Map(await listZip(source, most));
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
  for (const [name, bytes] of members) await archive.add(name, streamOf(bytes[Symbol.asyncIterator]()));
  await archive.close();
}
