// Reads an ELF file's symbols, and the marks that are written as symbols.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import type { Range } from '../../common/range.ts';
import {
  cutShort,
  half,
  nameAt,
  records,
  type Section,
  SECTION_FLAGS,
  SECTION_TYPES,
  word,
} from './sections.ts';

export interface ElfSymbol {
  name: string;
  /** As a pointer to it: a function's has the Thumb bit set. */
  value: number;
  size: number;
  /** A bare label in assembly is neither a function nor an object. */
  kind: 'function' | 'object' | 'label';
  global: boolean;
}

/** A call of leaklab_declassify. taint/marks.ts reads the text. */
export interface Declassification {
  address: number;
  text: string;
}

const SYMBOL_KINDS = ['label', 'object', 'function'] as const;
const MOST_SYMBOLS = 200_000;

interface SymbolEntry {
  name: string;
  entry: DataView;
}

export function readSymbolTable(sections: Section[]): SymbolEntry[] {
  const table = sections.find(({ type }) => type === SECTION_TYPES.symbols);
  const names = table && sections[table.link];
  if (!names)
    throw new UserError('The ELF file has no symbols, so no function can be called. Do not strip it.');
  if (table.size > 16 * MOST_SYMBOLS)
    throw new UserError(
      `The ELF file is damaged, or has more than the limit of ${formatCount(MOST_SYMBOLS)} symbols.`,
    );
  if (table.bytes.length < table.size || names.bytes.length < names.size) throw cutShort('symbols');
  return records(table.bytes, 16).map((entry) => ({ name: nameAt(names.bytes, word(entry, 0)), entry }));
}

export function symbolsIn(table: SymbolEntry[]): ElfSymbol[] {
  return table.flatMap(({ name, entry }) => {
    const kind = SYMBOL_KINDS[entry.getUint8(12) & 15];
    // Names that begin with $ only mark where code and data alternate.
    if (!kind || name === '' || name.startsWith('$') || half(entry, 14) === 0) return [];
    return { name, value: word(entry, 4), size: word(entry, 8), kind, global: entry.getUint8(12) >> 4 !== 0 };
  });
}

const DECLASSIFICATION = '$t.leaklab_declassify ';

export function declassificationsIn(table: SymbolEntry[]): Declassification[] {
  return table
    .filter(({ name }) => name.startsWith(DECLASSIFICATION))
    .map(({ name, entry }) => ({ address: word(entry, 4), text: name.slice(DECLASSIFICATION.length) }));
}

/** A mapping symbol `$d` starts data, which lasts until the section's next `$t` or `$a`, or its end. */
export function dataInCodeOf(table: SymbolEntry[], sections: Section[]): Range[] {
  const marks = table
    .filter(({ name }) => /^\$[adt](\.|$)/.test(name))
    .map(({ name, entry }) => ({
      isData: name[1] === 'd',
      address: word(entry, 4),
      section: half(entry, 14),
    }))
    .sort((a, b) => a.section - b.section || a.address - b.address || Number(b.isData) - Number(a.isData));
  const ranges: Range[] = [];
  for (const [index, mark] of marks.entries()) {
    const section = sections[mark.section];
    if (!mark.isData || !section || !(section.flags & SECTION_FLAGS.code)) continue;
    const next = marks[index + 1];
    const to = next?.section === mark.section ? next.address : section.address + section.size;
    if (to > mark.address) ranges.push({ from: mark.address, to });
  }
  return ranges.sort((a, b) => a.from - b.from);
}
