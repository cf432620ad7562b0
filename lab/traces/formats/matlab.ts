// MATLAB's .mat format of versions 5 to 7. After a header, each variable is an element: a type, a size and its bytes.
// It may be deflated, and a structure or a cell array has further elements within it. Version 7.3 is HDF5.
import { UserError } from '../../../common/errors.ts';
import { arrayTable, elementsIn } from '../tables/arrays.ts';
import { elementOf } from '../tables/elements.ts';
import { unpacked } from '../tables/packed.ts';
import { partOf, readExactly, type Source } from '../tables/source.ts';
import { type Contents, noteOnNonNumbers, refused, type Table } from '../tables/table.ts';

const HEADER_BYTES = 128;
const TAG_BYTES = 8;

const MATRIX = 14;
const DEFLATED = 15;
const NUMBER_TYPES: Partial<Record<number, string>> = {
  1: 'i1',
  2: 'u1',
  3: 'i2',
  4: 'u2',
  5: 'i4',
  6: 'u4',
  7: 'f4',
  9: 'f8',
  12: 'i8',
  13: 'u8',
};

/** An array's class, and the flag beside it. */
const CELL = 1;
const STRUCTURE = 2;
const FIRST_NUMERIC = 6;
const LAST_NUMERIC = 15;
const COMPLEX = 0x800;

const MOST_ARRAYS = 60_000;
const MOST_DEPTH = 8;
const MOST_LABEL_BYTES = 2 ** 20;

interface Tag {
  type: number;
  /** Of its bytes. */
  start: number;
  size: number;
  /** Where the next element begins. */
  end: number;
}

/** Goes through the variables' headers, and gathers their tables. */
class Listing {
  readonly tables: Table[] = [];
  readonly others: string[] = [];
  private arrayCount = 0;

  constructor(
    private readonly fileName: string,
    private readonly isLittleEndian: boolean,
  ) {}

  private damaged(): UserError {
    return new UserError(`${this.fileName} is damaged or cut short.`);
  }

  private wordsOf(bytes: Uint8Array): number[] {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return Array.from({ length: bytes.length >> 2 }, (_, at) => view.getUint32(4 * at, this.isLittleEndian));
  }

  /** An element of up to four bytes shares one word between its type and its size. */
  async tagAt(source: Source, at: number): Promise<Tag> {
    const [first = 0] = this.wordsOf(await readExactly(source, at, 4));
    if (first >>> 16) return { type: first & 0xffff, start: at + 4, size: first >>> 16, end: at + TAG_BYTES };
    const [size = 0] = this.wordsOf(await readExactly(source, at + 4, 4));
    const start = at + TAG_BYTES;
    return { type: first, start, size, end: start + (first === DEFLATED ? size : 8 * Math.ceil(size / 8)) };
  }

  /**
   * `reader` gives the same bytes as `source`. A deflated variable can only be read forward, so each field of a
   * structure has a reader of its own.
   */
  async addMatrix(
    source: Source,
    matrix: Tag,
    reader: (name: string) => Source,
    given?: string,
    depth = 0,
  ): Promise<void> {
    if (++this.arrayCount > MOST_ARRAYS)
      throw new UserError(
        `${this.fileName} holds more than the limit of 60,000 arrays. Save the traces as one matrix.`,
      );
    if (matrix.type !== MATRIX) throw this.damaged();
    if (matrix.size === 0) return;
    let at = matrix.start;
    const nextTag = async (): Promise<Tag> => {
      const tag = await this.tagAt(source, at);
      if (tag.start + tag.size > matrix.start + matrix.size) throw this.damaged();
      at = tag.end;
      return tag;
    };
    const nextBytes = async (): Promise<Uint8Array> => {
      const { start, size } = await nextTag();
      if (size > MOST_LABEL_BYTES) throw this.damaged();
      return readExactly(source, start, size);
    };
    const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).split('\0')[0] ?? '';

    const [flags = 0] = this.wordsOf(await nextBytes());
    const arrayClass = flags & 0xff;
    // An object, such as a string or a table, has its name where the others have their shape.
    const second = await nextBytes();
    if (arrayClass > LAST_NUMERIC + 1) return void this.others.push(given ?? textOf(second));
    const shape = this.wordsOf(second);
    const ownName = textOf(await nextBytes());
    const name = given ?? ownName;
    const length = elementsIn(shape);
    // MATLAB keeps the insides of its objects in a variable without a name.
    if (name === '') return;

    if (arrayClass >= FIRST_NUMERIC && arrayClass <= LAST_NUMERIC) {
      const { type, start, size } = await nextTag();
      const label = `"${name}" in ${this.fileName}`;
      const element = elementOf((this.isLittleEndian ? '<' : '>') + (NUMBER_TYPES[type] ?? ''));
      if (!element) throw this.damaged();
      try {
        if (flags & COMPLEX)
          throw new UserError(`${label} holds complex numbers. Save their size or their real part.`);
        this.tables.push(
          arrayTable({ ...partOf(reader(name), start, size), name: label }, name, shape, element, true),
        );
      } catch (error) {
        this.tables.push(refused(name, label, error));
      }
    } else if (arrayClass === CELL && depth < MOST_DEPTH) {
      for (let cell = 1; cell <= length; cell++)
        await this.addMatrix(source, await nextTag(), reader, `${name}/${cell}`, depth + 1);
    } else if (arrayClass === STRUCTURE && depth < MOST_DEPTH) {
      const [step = 1] = this.wordsOf(await nextBytes());
      const names = await nextBytes();
      const fields = Array.from({ length: step > 0 ? names.length / step : 0 }, (_, field) =>
        textOf(names.subarray(field * step, (field + 1) * step)),
      );
      for (let record = 1; record <= length && fields.length > 0; record++)
        for (const field of fields)
          await this.addMatrix(
            source,
            await nextTag(),
            reader,
            `${name}/${length > 1 ? `${record}/` : ''}${field}`,
            depth + 1,
          );
    } else {
      this.others.push(name);
    }
  }

  async addDeflated(packed: Source): Promise<void> {
    const matrix = await this.tagAt(unpacked(packed, Infinity, 'deflate'), 0);
    const open = (): Source => unpacked(packed, matrix.start + matrix.size, 'deflate');
    const readers = new Map<string, Source>();
    function reader(name: string): Source {
      const family = name.replace(/\/\d+/g, '');
      if (!readers.has(family)) readers.set(family, open());
      return readers.get(family) as Source;
    }
    await this.addMatrix(open(), matrix, reader);
  }
}

export async function openMatlab(source: Source): Promise<Contents> {
  const order = String.fromCharCode(...(await readExactly(source, HEADER_BYTES - 2, 2)));
  if (order !== 'IM' && order !== 'MI')
    throw new UserError(`${source.name} is a MATLAB file with a damaged header.`);
  const listing = new Listing(source.name, order === 'IM');
  for (let at = HEADER_BYTES; at < source.size;) {
    const tag = await listing.tagAt(source, at);
    if (tag.start + tag.size > source.size) throw new UserError(`${source.name} is cut short.`);
    if (tag.type === DEFLATED) await listing.addDeflated(partOf(source, tag.start, tag.size));
    else await listing.addMatrix(source, tag, () => source);
    at = tag.end;
  }
  return { format: 'MATLAB', tables: listing.tables, notes: noteOnNonNumbers(source.name, listing.others) };
}
