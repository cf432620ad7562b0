// Reads the functions and types in `.debug_info`, DWARF versions 2 to 5.
// Firmware runs without them, so a damaged unit is cut short, and is no error.
import type { Range } from '../../common/range.ts';
import { Reader, untilDamaged } from './reader.ts';
import type { DebugSections } from './sections.ts';

/** The kinds of entry that are kept, by their DW_TAG. */
const KINDS = {
  0x02: 'structure', // a class
  0x04: 'enumeration',
  0x05: 'parameter',
  0x0f: 'pointer',
  0x10: 'pointer', // a reference
  0x13: 'structure',
  0x16: 'alias', // a typedef
  0x17: 'structure', // a union
  0x1d: 'inlined',
  0x24: 'base',
  0x26: 'alias', // const
  0x2e: 'function',
  0x35: 'alias', // volatile
  0x37: 'alias', // restrict
  0x3b: 'unspecified',
  0x42: 'pointer', // an rvalue reference
  0x47: 'alias', // _Atomic
} as const;
type Kind = (typeof KINDS)[keyof typeof KINDS];

/** The attributes that are read, by their DW_AT. */
const ATTRIBUTES = {
  0x03: 'name',
  0x0b: 'size',
  0x10: 'lineTable',
  0x11: 'low',
  0x12: 'high',
  0x13: 'language',
  0x27: 'prototyped',
  0x31: 'origin', // the abstract origin
  0x36: 'convention',
  0x3b: 'line',
  0x3e: 'encoding',
  0x3f: 'external',
  0x47: 'origin', // the declaration that it completes
  0x49: 'type',
  0x55: 'ranges',
  0x6e: 'linkageName',
  0x72: 'stringBase',
  0x73: 'addressBase',
  0x74: 'rangeBase',
  0x2007: 'linkageName', // before version 4
} as const;
type Attribute = (typeof ATTRIBUTES)[keyof typeof ATTRIBUTES];

export interface Unit {
  /** Where its line table starts in `.debug_line`. */
  lineTable?: number;
  /** An assembler's units and those of `-g1` name functions, but not what they take or return. */
  hasTypes: boolean;
}

/** A function, an inlined call, a parameter or a type. */
export interface Entry {
  kind: Kind;
  unit: Unit;
  name?: string;
  linkageName?: string;
  /** The offset of its type's entry, which for a function is what it returns. */
  type?: number;
  /** The offset of the entry that has whatever this one leaves unsaid. */
  origin?: number;
  size?: number;
  encoding?: number;
  convention?: number;
  line?: number;
  isExternal: boolean;
  /** The addresses of its code. */
  ranges?: Range[];
  /** Its parameters, and the calls that were inlined directly into it. */
  children?: Entry[];
}

/** A value as its form gives it, which may be only a place in another section. */
interface Value {
  is:
    | 'constant'
    | 'address'
    | 'address index'
    | 'text'
    | 'string'
    | 'line string'
    | 'string index'
    | 'reference'
    | 'global reference'
    | 'list index'
    | 'unread';
  number: number;
  text?: string;
}
type Values = Partial<Record<Attribute, Value>>;
type Form = (reader: Reader) => Value;

const UNREAD: Value = { is: 'unread', number: -1 };
const fixed =
  (is: Value['is'], size: number): Form =>
  (reader) => ({ is, number: reader.fixed(size) });
const variable =
  (is: Value['is'], signed = false): Form =>
  (reader) => ({ is, number: reader.variable(signed) });
const skipped =
  (sizeOf: (reader: Reader) => number): Form =>
  (reader) => {
    reader.part(sizeOf(reader));
    return UNREAD;
  };

const FORMS: Partial<Record<number, Form>> = {
  /* addr */ 0x01: fixed('address', 4),
  /* block2 */ 0x03: skipped((reader) => reader.fixed(2)),
  /* block4 */ 0x04: skipped((reader) => reader.fixed(4)),
  /* data2 */ 0x05: fixed('constant', 2),
  /* data4 */ 0x06: fixed('constant', 4),
  /* data8 */ 0x07: fixed('constant', 8),
  /* string */ 0x08: (reader) => ({ is: 'text', number: 0, text: reader.text() }),
  /* block */ 0x09: skipped((reader) => reader.variable()),
  /* block1 */ 0x0a: skipped((reader) => reader.byte()),
  /* data1 */ 0x0b: fixed('constant', 1),
  /* flag */ 0x0c: fixed('constant', 1),
  /* sdata */ 0x0d: variable('constant', true),
  /* strp */ 0x0e: fixed('string', 4),
  /* udata */ 0x0f: variable('constant'),
  /* ref_addr */ 0x10: fixed('global reference', 4),
  /* ref1 */ 0x11: fixed('reference', 1),
  /* ref2 */ 0x12: fixed('reference', 2),
  /* ref4 */ 0x13: fixed('reference', 4),
  /* ref8 */ 0x14: fixed('reference', 8),
  /* ref_udata */ 0x15: variable('reference'),
  /* sec_offset */ 0x17: fixed('constant', 4),
  /* exprloc */ 0x18: skipped((reader) => reader.variable()),
  /* flag_present */ 0x19: () => ({ is: 'constant', number: 1 }),
  /* strx */ 0x1a: variable('string index'),
  /* addrx */ 0x1b: variable('address index'),
  /* ref_sup4 */ 0x1c: skipped(() => 4),
  /* strp_sup */ 0x1d: skipped(() => 4),
  /* data16 */ 0x1e: skipped(() => 16),
  /* line_strp */ 0x1f: fixed('line string', 4),
  /* ref_sig8 */ 0x20: skipped(() => 8),
  /* loclistx */ 0x22: variable('list index'),
  /* rnglistx */ 0x23: variable('list index'),
  /* ref_sup8 */ 0x24: skipped(() => 8),
  /* strx1 */ 0x25: fixed('string index', 1),
  /* strx2 */ 0x26: fixed('string index', 2),
  /* strx3 */ 0x27: fixed('string index', 3),
  /* strx4 */ 0x28: fixed('string index', 4),
  /* addrx1 */ 0x29: fixed('address index', 1),
  /* addrx2 */ 0x2a: fixed('address index', 2),
  /* addrx3 */ 0x2b: fixed('address index', 3),
  /* addrx4 */ 0x2c: fixed('address index', 4),
};
const BLOCK_TAG = 0x0b;
const INDIRECT_FORM = 0x16;
const IMPLICIT_FORM = 0x21;
const ASSEMBLY_LANGUAGE = 0x8001;

/** Bounds on what a damaged file can cause. A megabyte of code has some 100,000 entries that are kept. */
const MOST_ENTRIES = 2 ** 19;
const MOST_STEPS = 2 ** 25;

/** An attribute is one step. An abbreviation's field or a range stays in memory, and a damaged unit is slow to give up. */
const STEPS_TO_KEEP = 16;
const STEPS_PER_UNIT = 256;

class Budget {
  private left = MOST_STEPS;

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(steps: number): void {
    this.left -= steps;
    if (this.isSpent) throw new RangeError('The debug information is too large.');
  }
}

interface Abbreviation {
  kind?: Kind;
  /** What a lexical block holds belongs to the function around it. */
  isBlock: boolean;
  hasChildren: boolean;
  fields: { attribute?: Attribute; form: number; implicit: number }[];
}

function readAbbreviations(reader: Reader, budget: Budget): Map<number, Abbreviation> {
  const abbreviations = new Map<number, Abbreviation>();
  for (let code = reader.variable(); code !== 0; code = reader.variable()) {
    const tag = reader.variable();
    const kind = (KINDS as Partial<Record<number, Kind>>)[tag];
    const hasChildren = reader.byte() !== 0;
    const fields: Abbreviation['fields'] = [];
    for (;;) {
      budget.spend(STEPS_TO_KEEP);
      const name = reader.variable();
      const form = reader.variable();
      if (name === 0 && form === 0) break;
      const attribute = (ATTRIBUTES as Partial<Record<number, Attribute>>)[name];
      fields.push({ attribute, form, implicit: form === IMPLICIT_FORM ? reader.variable(true) : 0 });
    }
    abbreviations.set(code, { kind, isBlock: tag === BLOCK_TAG, hasChildren, fields });
  }
  return abbreviations;
}

function readValues(reader: Reader, { fields }: Abbreviation): Values {
  const values: Values = {};
  for (const { attribute, form, implicit } of fields) {
    const read = FORMS[form === INDIRECT_FORM ? reader.variable() : form];
    if (!read && form !== IMPLICIT_FORM) throw new RangeError('An attribute has an unknown form.');
    const value = read?.(reader) ?? { is: 'constant', number: implicit };
    if (attribute) values[attribute] = value;
  }
  return values;
}

/** The kinds of item in a range list of version 5. */
const RANGE_ITEMS = {
  end: 0,
  baseIndex: 1,
  indices: 2,
  indexAndLength: 3,
  offsets: 4,
  base: 5,
  addresses: 6,
  addressAndLength: 7,
};

/** Follows one unit's values into the other sections. */
class Resolver {
  constructor(
    private readonly sections: DebugSections,
    private readonly budget: Budget,
    private readonly start: number,
    private readonly version: number,
    /** Those of the unit's own entry. */
    private readonly root: Values,
  ) {}

  private wordIn(section: Uint8Array, base: Value | undefined, index: number): number {
    if (!base) throw new RangeError('The unit has an index, and no table for it.');
    return new Reader(section, base.number + 4 * index).fixed(4);
  }

  private addressNumbered(index: number): number {
    return this.wordIn(this.sections.addresses, this.root.addressBase, index);
  }

  private address({ is, number }: Value): number {
    return is === 'address index' ? this.addressNumbered(number) : number;
  }

  text(value?: Value): string | undefined {
    const { strings, lineStrings, stringOffsets } = this.sections;
    let text = value?.text;
    if (value?.is === 'string') text = new Reader(strings, value.number).text();
    if (value?.is === 'line string') text = new Reader(lineStrings, value.number).text();
    if (value?.is === 'string index')
      text = new Reader(strings, this.wordIn(stringOffsets, this.root.stringBase, value.number)).text();
    this.budget.spend(text?.length ?? 0);
    return text;
  }

  /** One that leads out of the section, as to a type unit, is an offset that no entry has. */
  reference(value?: Value): number | undefined {
    return value?.is === 'reference' ? this.start + value.number : value?.number;
  }

  private *oldList(offset: number, base: number): Generator<Range> {
    const reader = new Reader(this.sections.ranges, offset);
    for (;;) {
      this.budget.spend(STEPS_TO_KEEP);
      const from = reader.fixed(4);
      const to = reader.fixed(4);
      if (from === 0 && to === 0) return;
      if (from === 0xffff_ffff) base = to;
      else yield { from: base + from, to: base + to };
    }
  }

  private *list({ is, number }: Value, base: number): Generator<Range> {
    const { rangeLists } = this.sections;
    const { rangeBase } = this.root;
    const offset =
      is === 'list index' && rangeBase
        ? rangeBase.number + this.wordIn(rangeLists, rangeBase, number)
        : number;
    const reader = new Reader(rangeLists, offset);
    const indexed = (): number => this.addressNumbered(reader.variable());
    const lasting = (from: number): Range => ({ from, to: from + reader.variable() });
    for (let item = reader.byte(); item !== RANGE_ITEMS.end; item = reader.byte()) {
      this.budget.spend(STEPS_TO_KEEP);
      if (item === RANGE_ITEMS.baseIndex) base = indexed();
      else if (item === RANGE_ITEMS.base) base = reader.fixed(4);
      else if (item === RANGE_ITEMS.indices) yield { from: indexed(), to: indexed() };
      else if (item === RANGE_ITEMS.indexAndLength) yield lasting(indexed());
      else if (item === RANGE_ITEMS.offsets)
        yield { from: base + reader.variable(), to: base + reader.variable() };
      else if (item === RANGE_ITEMS.addresses) yield { from: reader.fixed(4), to: reader.fixed(4) };
      else if (item === RANGE_ITEMS.addressAndLength) yield lasting(reader.fixed(4));
      else throw new RangeError('A range list has an item of an unknown kind.');
    }
  }

  ranges({ low, high, ranges }: Values): Range[] | undefined {
    if (ranges) {
      const base = this.root.low ? this.address(this.root.low) : 0;
      const list = this.version >= 5 ? this.list(ranges, base) : this.oldList(ranges.number, base);
      return [...list].filter(({ from, to }) => from < to);
    }
    if (!low || !high) return undefined;
    // Some compilers set the Thumb bit.
    const from = this.address(low) - (this.address(low) % 2);
    return [{ from, to: high.is === 'constant' ? from + high.number : this.address(high) }];
  }
}

function entryOf(kind: Kind, unit: Unit, values: Values, resolver: Resolver): Entry {
  const hasCode = kind === 'function' || kind === 'inlined';
  return {
    kind,
    unit,
    name: hasCode || kind === 'unspecified' ? resolver.text(values.name) : undefined,
    linkageName: hasCode ? resolver.text(values.linkageName) : undefined,
    type: resolver.reference(values.type),
    origin: resolver.reference(values.origin),
    size: values.size?.number,
    encoding: values.encoding?.number,
    convention: values.convention?.number,
    line: values.line?.number,
    isExternal: values.external?.number === 1,
    ranges: hasCode ? resolver.ranges(values) : undefined,
    children: hasCode ? [] : undefined,
  };
}

/** The kinds of unit in version 5 that have entries of their own, and the plain header. */
const FULL_UNITS = [1, 3];

class InfoReader {
  readonly entries = new Map<number, Entry>();
  readonly budget = new Budget();
  private readonly tables = new Map<number, Map<number, Abbreviation>>();

  constructor(private readonly sections: DebugSections) {}

  private readHeader(reader: Reader): { version: number; abbreviations: Map<number, Abbreviation> } {
    const version = reader.fixed(2);
    if (version < 2 || version > 5) throw new RangeError('The unit is of an unknown version.');
    if (version >= 5 && !FULL_UNITS.includes(reader.byte()))
      throw new RangeError('The unit has no functions.');
    if (version >= 5) reader.byte(); // the size of an address
    const offset = reader.fixed(4);
    if (version < 5) reader.byte(); // the same
    const abbreviations =
      this.tables.get(offset) ??
      readAbbreviations(new Reader(this.sections.abbreviations, offset), this.budget);
    this.tables.set(offset, abbreviations);
    return { version, abbreviations };
  }

  /** `start` is the unit's offset in the section, and `reader` begins after its length. */
  readUnit(start: number, reader: Reader): void {
    const { version, abbreviations } = this.readHeader(reader);
    const unit: Unit = { hasTypes: false };
    let resolver: Resolver | undefined;
    let isAssembly = false;
    /** For each entry that is open: the function or the inlined call that its children belong to. */
    const owners: (Entry | undefined)[] = [];

    while (!reader.done && this.entries.size < MOST_ENTRIES) {
      const offset = start + 4 + reader.offset;
      const code = reader.variable();
      if (code === 0) {
        owners.pop();
        continue;
      }
      const abbreviation = abbreviations.get(code);
      if (!abbreviation) throw new RangeError('An entry has an unknown abbreviation.');
      const { kind, hasChildren, fields } = abbreviation;
      this.budget.spend(fields.length + 4);
      const values = readValues(reader, abbreviation);
      if (!resolver) {
        resolver = new Resolver(this.sections, this.budget, start, version, values);
        unit.lineTable = values.lineTable?.number;
        isAssembly = values.language?.number === ASSEMBLY_LANGUAGE;
      }
      if (!isAssembly && (values.prototyped || values.type)) unit.hasTypes = true;

      const entry = kind && entryOf(kind, unit, values, resolver);
      if (entry) this.entries.set(offset, entry);
      if (entry && (kind === 'parameter' || kind === 'inlined')) owners.at(-1)?.children?.push(entry);
      if (hasChildren) owners.push(abbreviation.isBlock ? owners.at(-1) : entry);
    }
  }
}

/** By their offsets in the section, which is how they refer to each other. */
export function readEntries(sections: DebugSections): Map<number, Entry> {
  const info = new InfoReader(sections);
  const section = new Reader(sections.info);
  untilDamaged(() => {
    while (!section.done && !info.budget.isSpent && info.entries.size < MOST_ENTRIES) {
      const start = section.offset;
      const unit = section.part(section.fixed(4));
      if (unit.done) continue; // padding
      info.budget.spend(STEPS_PER_UNIT);
      untilDamaged(() => info.readUnit(start, unit));
    }
  });
  return info.entries;
}
