import { UserError } from '../../../common/errors.ts';
import type { FileHandle } from '../../platform/platform.ts';

export const MOST_FILE_BYTES = 16 * 2 ** 30;

/** Bytes with a name: a file, or a member of an archive. */
export interface Source {
  name: string;
  size: number;
  /** Shorter only at the end. The caller may keep or change what it gets. */
  read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>>;
  /** It is unpacked as it is read, so that going back means starting again. */
  isPacked?: boolean;
  /** Of a real file: what a worker needs to read it too. */
  handle?: FileHandle;
  /** Where the files around it can be reached: the one at this path from its folder, if there is one. */
  beside?(path: string): Source | undefined;
}

export function sourceOfBlob(name: string, blob: Blob): Source {
  return {
    name,
    size: blob.size,
    handle: blob,
    async read(offset, length) {
      try {
        return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
      } catch {
        throw new UserError(
          `${name} cannot be read. It may be a folder, or have changed since it was chosen.`,
        );
      }
    },
  };
}

export async function readExactly(
  source: Source,
  offset: number,
  length: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = offset + length <= source.size ? await source.read(offset, length) : undefined;
  if (bytes?.length !== length) throw new UserError(`${source.name} is cut short.`);
  return bytes;
}

/** As UTF-8: all of it, or its first `length` bytes. */
export async function readText(source: Source, length = source.size): Promise<string> {
  return new TextDecoder().decode(await source.read(0, length));
}

/** Some of its bytes, as a file of their own. */
export function partOf(source: Source, start: number, size = source.size - start): Source {
  return {
    name: source.name,
    size,
    isPacked: source.isPacked,
    read: (offset, length) => source.read(start + offset, Math.max(0, Math.min(length, size - offset))),
  };
}

export const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? '';

const SIGNATURES = [
  ['\x93NUMPY', 'a NumPy array'],
  ['PK\x03\x04', 'a zip archive'],
  ['PK\x05\x06', 'a zip archive'],
  ['\x7fELF', 'an ELF file'],
  ['\x89HDF', 'an HDF5 file'],
  ['\x1f\x8b', 'a gzip archive'],
  ['MATLAB', 'a MATLAB file'],
  ['\x80\x02', 'a Python pickle'],
  ['\x80\x03', 'a Python pickle'],
  ['\x80\x04', 'a Python pickle'],
  ['\x80\x05', 'a Python pickle'],
  ['\x89PNG', 'a picture'],
  ['\xff\xd8', 'a picture'],
  ['%PDF', 'a PDF document'],
  ['\xd0\xcf\x11\xe0', 'an old Excel workbook'],
  ['\xff\xfe', 'UTF-16 text, which must be saved again as UTF-8'],
  ['\xfe\xff', 'UTF-16 text, which must be saved again as UTF-8'],
  ['version https://git-lfs', 'a Git LFS pointer, not the data itself'],
  ['<', 'a web page or XML'],
] as const;

export type Kind = (typeof SIGNATURES)[number][1] | 'empty' | 'text' | 'of an unknown kind';

/** What a file seems to be, from its first bytes. */
export async function kindOf(source: Source): Promise<Kind> {
  const bytes = await source.read(0, 256);
  if (bytes.length === 0) return 'empty';
  const start = String.fromCharCode(...bytes);
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  return known?.[1] ?? (bytes.some((byte) => byte < 9) ? 'of an unknown kind' : 'text');
}
