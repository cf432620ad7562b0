// NumPy's .npy format: a short header in Python's notation, then the elements.
import { UserError } from '../../../common/errors.ts';
import { littleEndian } from '../../../common/numbers.ts';
import { arrayTable } from '../tables/arrays.ts';
import { type Element, elementOf } from '../tables/elements.ts';
import { partOf, readExactly, type Source } from '../tables/source.ts';
import type { Table } from '../tables/table.ts';

const MAGIC = '\x93NUMPY';
const LONGEST_HEADER = 65_536;

/** The same for every shape, so that a header can be rewritten once the length is known. */
export const HEADER_SIZE = 128;

export function npyHeader(type: '|u1' | '<i2' | '<u4' | '<f4' | '<f8', shape: number[]): Uint8Array {
  const tuple = shape.length === 1 ? `${shape.join()},` : shape.join(', ');
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${tuple}), }`.padEnd(
    HEADER_SIZE - 11,
  );
  const header = `${MAGIC}\x01\x00${String.fromCharCode(HEADER_SIZE - 10)}\x00${fields}\n`;
  return Uint8Array.from(header, (character) => character.charCodeAt(0));
}

async function readHeaderText(source: Source): Promise<{ text: string; dataOffset: number }> {
  const start = await readExactly(source, 0, 8);
  if (String.fromCharCode(...start.subarray(0, 6)) !== MAGIC)
    throw new UserError(`${source.name} is not a NumPy array.`);
  const lengthBytes = await readExactly(source, 8, start[6] === 1 ? 2 : 4);
  const length = littleEndian(lengthBytes);
  if (length > LONGEST_HEADER) throw new UserError(`${source.name} has a damaged header.`);
  const offset = 8 + lengthBytes.length;
  return {
    text: new TextDecoder().decode(await readExactly(source, offset, length)),
    dataOffset: offset + length,
  };
}

/** Of an array of text, as of notes that are saved beside the numbers. */
export class TextArray extends UserError {}

function elementFor(name: string, type: string): Element {
  if (/^['"]\|?O/.test(type)) {
    throw new UserError(
      `${name} holds pickled Python objects, which are never opened. Save it as an array of numbers.`,
    );
  }
  const element = elementOf(type.slice(1, -1));
  if (element) return element;
  if (/^..[US]\d/.test(type)) throw new TextArray(`${name} holds text. Save it as an array of numbers.`);
  throw new UserError(
    `${name} does not hold plain real numbers: its type is ${type === '[' ? 'a record' : type}.`,
  );
}

/** Reads only the header. */
export async function openNpy(source: Source, name = source.name): Promise<Table> {
  const { text, dataOffset } = await readHeaderText(source);
  const type = /['"]descr['"]\s*:\s*(['"][^'"]{0,16}['"]|\[)/.exec(text)?.[1];
  const order = /['"]fortran_order['"]\s*:\s*(True|False)/.exec(text)?.[1];
  const tuple = /['"]shape['"]\s*:\s*\(([\dL,\s]*)\)/.exec(text)?.[1];
  if (!type || !order || tuple === undefined) throw new UserError(`${source.name} has a damaged header.`);

  const shape = (tuple.match(/\d+/g) ?? []).map(Number);
  return arrayTable(partOf(source, dataOffset), name, shape, elementFor(source.name, type), order === 'True');
}
