// Reads the functions and types in `.debug_info`, DWARF versions 2 to 5.
// Firmware runs without them, so a damaged unit is cut short, and is no error.
import type { Range } from '../../common/range.ts';
import {
  type Abbreviation,
  type Kind,
  readAbbreviations,
  readValues,
  type Values,
} from './debug-abbreviations.ts';
import { Budget, STEPS_PER_UNIT } from './debug-budget.ts';
import { Resolver } from './debug-resolver.ts';
import { Reader, readUnits } from './reader.ts';
import type { DebugSections } from './sections.ts';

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

const ASSEMBLY_LANGUAGE = 0x8001;

/** A bound on what a damaged file can cause. A megabyte of code has some 100,000 entries that are kept. */
const MOST_ENTRIES = 2 ** 19;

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
    this.budget.spend(STEPS_PER_UNIT);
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
  readUnits(
    sections.info,
    () => !info.budget.isSpent && info.entries.size < MOST_ENTRIES,
    (unit, start) => info.readUnit(start, unit),
  );
  return info.entries;
}
