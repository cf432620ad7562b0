import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { UserError } from '../../../common/errors.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { CODINGS, META_PREFIX, TAGS } from '../formats/trs.ts';
import { bytesOf } from '../tables/elements.ts';
import { checkSize, type Outgoing, rowOf, writeAll, type Writer } from './destination.ts';

const short = (value: number): Uint8Array => bytesOf(Uint16Array.of(value));
const word = (value: number): Uint8Array => bytesOf(Uint32Array.of(value));

/** The format counts a trace's data in 15 bits. */
const MOST_DATA_BYTES = 2 ** 15 - 1;

function tagged(tag: number, value: Uint8Array): Uint8Array {
  const length = value.length < 0x80 ? [value.length] : [0x84, ...word(value.length)];
  return concatBytes(Uint8Array.of(tag, ...length), value);
}

/** There are no doubles in the format. Large whole numbers fit in its words, and all else goes into floats. */
function storageFor(example: Samples): {
  coding: number;
  Type: Int16ArrayConstructor | Int32ArrayConstructor | Float32ArrayConstructor;
} {
  if (example instanceof Int16Array) return { coding: CODINGS.i2, Type: Int16Array };
  const isWide =
    example.every((value) => (value | 0) === value) && example.some((value) => Math.fround(value) !== value);
  return isWide ? { coding: CODINGS.i4, Type: Int32Array } : { coding: CODINGS.f4, Type: Float32Array };
}

function headerOf({ target, meta, width }: Outgoing, coding: number): Uint8Array {
  const { inputSize, outputSize, hasGroups, traceCount } = target;
  const dataSize = inputSize + outputSize + (hasGroups ? 2 : 0);
  if (dataSize > MOST_DATA_BYTES)
    throw new UserError('These inputs and outputs are too long for a .trs file. Save an .npz.');
  const parameters = [
    { name: 'INPUT', coding: CODINGS.i1, length: inputSize, offset: 0 },
    { name: 'OUTPUT', coding: CODINGS.i1, length: outputSize, offset: inputSize },
    { name: 'TVLA:SET_INDEX', coding: CODINGS.i2, length: Number(hasGroups), offset: inputSize + outputSize },
  ].filter(({ length }) => length > 0);
  const definitions = parameters.flatMap((each) => [
    short(each.name.length),
    utf8ToBytes(each.name),
    Uint8Array.of(each.coding),
    short(each.length),
    short(each.offset),
  ]);
  return concatBytes(
    tagged(TAGS.traceCount, word(traceCount)),
    tagged(TAGS.sampleCount, word(width)),
    tagged(TAGS.coding, Uint8Array.of(coding)),
    tagged(TAGS.dataSize, short(dataSize)),
    tagged(TAGS.titleSize, Uint8Array.of(0)),
    tagged(TAGS.description, concatBytes(utf8ToBytes(META_PREFIX), meta)),
    tagged(TAGS.version, Uint8Array.of(2)),
    tagged(TAGS.parameters, concatBytes(short(parameters.length), ...definitions)),
    tagged(TAGS.end, new Uint8Array()),
  );
}

export const write: Writer = async (set, destination) => {
  const { coding, Type } = storageFor(set.example);
  checkSize(set, Type.BYTES_PER_ELEMENT);
  let rounded = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield headerOf(set, coding);
    for await (const batch of set.batches()) {
      const stored = new Type(batch.samples);
      if (batch.samples instanceof Float64Array)
        rounded += batch.samples.filter((value, at) => value !== stored[at]).length;
      const rows = Array.from({ length: batch.count }, (_, row) => [
        rowOf(batch.inputs, batch, row),
        rowOf(batch.outputs, batch, row),
        set.target.hasGroups ? short(batch.groups[row] ?? 0) : new Uint8Array(),
        bytesOf(stored.subarray(row * set.width, (row + 1) * set.width)),
      ]);
      yield concatBytes(...rows.flat());
    }
  }
  await writeAll(destination, chunks());
  return rounded;
};
