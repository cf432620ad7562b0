// LeCroy's .trc format: a block called WAVEDESC, whose fields have fixed places, a few optional blocks, and the samples.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { storedTable } from '../tables/arrays.ts';
import { type Element, elementOf } from '../tables/elements.ts';
import { baseName, partOf, readExactly, type Source } from '../tables/source.ts';
import type { Contents, Table } from '../tables/table.ts';
import { readUnit } from '../tables/units.ts';

const DESCRIPTOR_BYTES = 346;

/** The places of its fields, by the names in the oscilloscope's own template. */
const FIELDS = {
  commType: 32,
  commOrder: 34,
  /** The sizes of the six blocks before the samples follow from here, this one's first. */
  waveDescriptor: 36,
  waveArray1: 60,
  waveArray2: 64,
  waveArrayCount: 116,
  subarrayCount: 144,
  verticalGain: 156,
  verticalOffset: 160,
  verticalUnit: 196,
};

const BLOCKS_BEFORE_SAMPLES = 6;

/** A sequence has a trace for each segment. The samples are in volts, since each file has its own gain. */
export async function openLeCroy(source: Source): Promise<Contents & { channels: Table[] }> {
  const start = String.fromCharCode(...(await source.read(0, 64))).indexOf('WAVEDESC');
  const descriptor = await readExactly(source, start, DESCRIPTOR_BYTES);
  const view = new DataView(descriptor.buffer, descriptor.byteOffset);
  const isLittleEndian = view.getUint16(FIELDS.commOrder) !== 0;
  const word = (at: number): number => view.getUint32(at, isLittleEndian);
  const element = elementOf(
    `${isLittleEndian ? '<' : '>'}i${view.getUint16(FIELDS.commType) === 0 ? 1 : 2}`,
  ) as Element;

  let offset = start;
  for (let block = 0; block < BLOCKS_BEFORE_SAMPLES; block++)
    offset += word(FIELDS.waveDescriptor + 4 * block);
  const total = word(FIELDS.waveArrayCount);
  const count = Math.max(1, word(FIELDS.subarrayCount));
  if (total % count !== 0 || total * element.size !== word(FIELDS.waveArray1))
    throw new UserError(`${source.name} has a damaged header: its sizes do not agree.`);
  if (offset + total * element.size > source.size)
    throw new UserError(
      `${source.name} is cut short: it is too small for its ${formatCount(total)} samples.`,
    );

  const gain = view.getFloat32(FIELDS.verticalGain, isLittleEndian);
  const shift = view.getFloat32(FIELDS.verticalOffset, isLittleEndian);
  const unit = new TextDecoder().decode(descriptor.subarray(FIELDS.verticalUnit)).split('\0')[0] ?? '';
  const codes = storedTable(partOf(source, offset), 'samples', count, total / count, element);
  const table: Table = {
    name: 'samples',
    label: source.name,
    count,
    width: codes.width,
    element: { name: `${element.name} with a gain`, size: 8 },
    unit: readUnit(unit),
    async read(rows) {
      const values = new Float64Array(await codes.read(rows));
      for (let at = 0; at < values.length; at++) values[at] = gain * (values[at] as number) - shift;
      return values;
    },
  };
  return {
    format: 'LeCroy waveform',
    tables: [{ ...table, name: baseName(source.name), isWhole: true }],
    channels: [table],
    notes:
      word(FIELDS.waveArray2) > 0
        ? [`${source.name} has a second array, as of minima, which is left out.`]
        : [],
  };
}
