// A Zarr array whose chunks are packed, or are not whole rows, through zarrita.
import { decompress } from 'fzstd';
import * as zarr from 'zarrita';
import { UserError } from '../../../common/errors.ts';
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { discard } from '../../platform/memory.ts';
import { elementsIn, matrixOf } from '../tables/arrays.ts';
import { byChunks, checkChunk } from '../tables/band.ts';
import { bytesOf, decodeAndDiscard, type Element, elementNamed } from '../tables/elements.ts';
import { damaged } from '../tables/packed.ts';
import type { Source } from '../tables/source.ts';
import { allocateLike, type Table } from '../tables/table.ts';
import { fromBlosc, fromSizedLz4, UnknownPacker } from './blosc.ts';

// zarrita's own unpackers for these make code from strings, which the page's policy forbids.
const UNPACKERS = { zstd: (bytes: Uint8Array) => decompress(bytes), blosc: fromBlosc, lz4: fromSizedLz4 };
for (const [name, decode] of Object.entries(UNPACKERS)) {
  const codec = {
    kind: 'bytes_to_bytes' as const,
    decode,
    encode: () => Promise.reject(new Error('It only unpacks.')),
  };
  for (const each of [name, `numcodecs.${name}`])
    zarr.registry.set(each, () => Promise.resolve({ fromConfig: () => codec }));
}

function storeOf(files: Map<string, Source>): zarr.AsyncReadable {
  return {
    async get(key) {
      const source = files.get(key.slice(1));
      return source?.read(0, source.size);
    },
    async getRange(key, range) {
      const source = files.get(key.slice(1));
      if ('offset' in range) return source?.read(range.offset, range.length);
      return source?.read(source.size - range.suffixLength, range.suffixLength);
    },
  };
}

function explained(label: string, error: unknown): UserError {
  const cause = error instanceof Error && error.cause instanceof UnknownPacker ? error.cause : error;
  if (cause instanceof UnknownPacker || zarr.isZarritaError(cause, 'UnknownCodecError', 'UnsupportedError'))
    return new UserError(`${label} cannot be unpacked (${cause.message}). Save it with zstd or gzip.`);
  return damaged(label, error);
}

/** The parts of a range that lie in each chunk, with the chunk's number. */
function* byChunk({ from, to }: Range, size: number): Generator<Range & { index: number }> {
  for (let index = Math.floor(from / size); index * size < to; index++)
    yield { index, from: Math.max(from, index * size), to: Math.min(to, (index + 1) * size) };
}

export async function packedTable(
  files: Map<string, Source>,
  path: string,
  shell: Omit<Table, 'read'>,
): Promise<Table> {
  const fail = (error: unknown): Promise<never> => Promise.reject(explained(shell.label, error));
  const array = await zarr.open(zarr.root(storeOf(files)).resolve(path), { kind: 'array' }).catch(fail);
  const [rowAxis, columnAxis = -1] = matrixOf(array.shape, shell.label).axes;
  const element = elementNamed(array.dtype) as Element;
  const chunk = { rows: array.chunks[rowAxis] ?? 1, columns: array.chunks[columnAxis] ?? 1 };
  const chunkLength = elementsIn(array.chunks);
  checkChunk(
    shell.label,
    chunkLength * element.size,
    shell.width * element.size,
    'Save it with smaller ones.',
  );

  async function readPart(rows: Range, columns: Range): Promise<Samples> {
    const width = columns.to - columns.from;
    let part: Samples | undefined;
    for (const down of byChunk(rows, chunk.rows)) {
      for (const across of byChunk(columns, chunk.columns)) {
        const place = array.shape.map((_, axis) =>
          axis === rowAxis ? down.index : axis === columnAxis ? across.index : 0,
        );
        const { data, stride } = await array.getChunk(place).catch(fail);
        if (data.length !== chunkLength) throw damaged(shell.label, 'a chunk is not the size that it says');
        const values = decodeAndDiscard(element, bytesOf(data as ArrayBufferView) as Uint8Array<ArrayBuffer>);
        const step = stride[columnAxis] ?? 1;
        part ??= allocateLike(values, (rows.to - rows.from) * width);
        for (let row = down.from; row < down.to; row++) {
          let at = (row % chunk.rows) * (stride[rowAxis] ?? 0) + (across.from % chunk.columns) * step;
          for (let column = across.from; column < across.to; column++, at += step)
            part[(row - rows.from) * width + column - columns.from] = values[at] as number;
        }
        discard(values);
      }
    }
    return part ?? new Float64Array();
  }
  return byChunks({ ...shell, readPart, chunk });
}
