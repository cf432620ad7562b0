// Writes DWARF 4: the line table, each function's signature, and the calls that were inlined into it.
import { itemAt } from '../../common/arrays.ts';
import type { Location, SourceType } from '../ir/debug.ts';
import type { IrFunction } from '../ir/syntax.ts';
import type { Code } from '../thumb/layout.ts';
import { Section } from './section.ts';

export interface PlacedFunction {
  source: IrFunction;
  /** Offsets in the text section. */
  from: number;
  to: number;
  lines: Code['lines'];
}

/** Pairs of a DW_AT and its DW_FORM. */
const FIELDS = {
  name: [0x03, 0x08],
  producer: [0x25, 0x08],
  language: [0x13, 0x0b],
  lineTable: [0x10, 0x17],
  low: [0x11, 0x01],
  length: [0x12, 0x06],
  size: [0x0b, 0x0f],
  encoding: [0x3e, 0x0b],
  type: [0x49, 0x13],
  isExternal: [0x3f, 0x0c],
  isPrototyped: [0x27, 0x19],
  convention: [0x36, 0x0b],
  file: [0x3a, 0x0f],
  line: [0x3b, 0x0f],
  callFile: [0x58, 0x0f],
  callLine: [0x59, 0x0f],
};

type Field = keyof typeof FIELDS;

const FUNCTION_FIELDS: Field[] = [
  'name',
  'low',
  'length',
  'isExternal',
  'isPrototyped',
  'convention',
  'file',
  'line',
];

/** Each kind of entry has its place in this list, counted from 1, as its abbreviation. */
const ENTRIES = {
  unit: {
    tag: 0x11,
    hasChildren: true,
    fields: ['producer', 'language', 'name', 'lineTable', 'low', 'length'],
  },
  pointer: { tag: 0x0f, hasChildren: false, fields: ['size'] },
  base: { tag: 0x24, hasChildren: false, fields: ['size', 'name', 'encoding'] },
  structure: { tag: 0x13, hasChildren: false, fields: ['size'] },
  procedure: { tag: 0x2e, hasChildren: true, fields: FUNCTION_FIELDS },
  function: { tag: 0x2e, hasChildren: true, fields: [...FUNCTION_FIELDS, 'type'] },
  parameter: { tag: 0x05, hasChildren: false, fields: ['type'] },
  inlined: { tag: 0x1d, hasChildren: true, fields: ['name', 'callFile', 'callLine', 'low', 'length'] },
} satisfies Record<string, { tag: number; hasChildren: boolean; fields: Field[] }>;

const ENCODINGS: Partial<Record<string, number>> = {
  DW_ATE_boolean: 2,
  DW_ATE_float: 4,
  DW_ATE_signed: 5,
  DW_ATE_signed_char: 6,
  DW_ATE_unsigned_char: 8,
};
const UNSIGNED = 7;
const C11 = 0x1d;
const CONVENTIONS = { usual: 1, changed: 3 };
const LINE_OPCODES = { row: 1, advance: 2, line: 3, file: 4, column: 5 };

function abbreviations(): Section {
  const section = new Section('.debug_abbrev');
  for (const [index, { tag, hasChildren, fields }] of Object.values(ENTRIES).entries())
    section.byte(index + 1, tag, Number(hasChildren), ...fields.flatMap((field) => FIELDS[field]), 0, 0);
  return section.byte(0);
}

/** The place itself, and the calls that it was inlined through, the outermost first. */
function chainOf(location: Location): Location[] {
  return location.inlinedAt ? [...chainOf(location.inlinedAt), location] : [location];
}

class DebugWriter {
  readonly info = new Section('.debug_info');
  private readonly files = new Map<string, number>();
  private readonly types = new Map<string, number>();

  constructor(
    private readonly text: Section,
    private readonly functions: PlacedFunction[],
  ) {
    const locations = functions.flatMap(({ source, lines }) => [
      source.location ?? [],
      ...lines.map(({ location }) => chainOf(location)),
    ]);
    for (const { file } of locations.flat())
      if (!this.files.has(file)) this.files.set(file, this.files.size + 1);
  }

  private fileNumber(location?: Location): number {
    return this.files.get(location?.file ?? '') ?? 0;
  }

  lineTable(): Section {
    const table = new Section('.debug_line');
    const writeHeader = (): void => {
      table.byte(1, 1, 1, 0, 1); // instructions of any length, each a statement; no special opcodes are used
      table.byte(13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1); // how many operands each standard opcode has
      table.byte(0); // no folders
      for (const file of this.files.keys()) table.text(file).byte(0, 0, 0);
      table.byte(0);
    };
    return table.withLength(() => {
      table.half(4).withLength(writeHeader);
      for (const { from, to, lines } of this.functions) {
        let address = 0;
        let line = 1;
        table.byte(0, 5, 2).address(this.text, from);
        for (const { offset, location } of lines) {
          table.byte(LINE_OPCODES.advance).variable(offset - address);
          table.byte(LINE_OPCODES.line).variable(location.line - line);
          table.byte(LINE_OPCODES.file).variable(this.fileNumber(location));
          table.byte(LINE_OPCODES.column).variable(location.column).byte(LINE_OPCODES.row);
          address = offset;
          line = location.line;
        }
        table.byte(LINE_OPCODES.advance).variable(to - from - address);
        table.byte(0, 1, 1); // the end of a sequence
      }
    });
  }

  private entry(kind: keyof typeof ENTRIES): Section {
    return this.info.byte(Object.keys(ENTRIES).indexOf(kind) + 1);
  }

  /** Writes it, unless that has been done. */
  private offsetOfType(type: SourceType): number {
    const known = this.types.get(JSON.stringify(type));
    if (known !== undefined) return known;
    const offset = this.info.size;
    this.types.set(JSON.stringify(type), offset);
    this.entry(type.kind).variable(type.kind === 'pointer' ? 4 : type.size);
    if (type.kind === 'base') this.info.text(type.name).byte(ENCODINGS[type.encoding] ?? UNSIGNED);
    return offset;
  }

  /** One entry for each unbroken stretch of an inlined call, with those of the calls within it. */
  private inlinedCalls(rows: { from: number; to: number; chain: Location[] }[], depth: number): void {
    const stretches: (typeof rows)[] = [];
    let site: Location | undefined;
    for (const row of rows) {
      const own = row.chain[depth + 1]?.inlinedAt;
      if (own && own !== site) stretches.push([]);
      if (own) stretches.at(-1)?.push(row);
      site = own;
    }
    for (const stretch of stretches) {
      const { from, chain } = itemAt(stretch, 0);
      const call = itemAt(chain, depth);
      this.entry('inlined')
        .text(itemAt(chain, depth + 1).owner)
        .variable(this.fileNumber(call))
        .variable(call.line);
      this.info.address(this.text, from).word(itemAt(stretch, stretch.length - 1).to - from);
      this.inlinedCalls(stretch, depth + 1);
      this.info.byte(0);
    }
  }

  private function({ source, from, to, lines }: PlacedFunction): void {
    const { info } = this;
    const { name, binding, location, signature } = source;
    const result = signature.result && this.offsetOfType(signature.result);
    const parameters = signature.parameters.map((type) => this.offsetOfType(type));
    this.entry(result === undefined ? 'procedure' : 'function').text(location?.owner ?? name);
    info.address(this.text, from).word(to - from);
    info.byte(Number(binding !== 'local'), signature.isChanged ? CONVENTIONS.changed : CONVENTIONS.usual);
    info.variable(this.fileNumber(location)).variable(location?.line ?? 0);
    if (result !== undefined) info.word(result);
    for (const type of parameters) this.entry('parameter').word(type);
    const rows = lines.map(({ offset, location: place }, index) => ({
      from: from + offset,
      to: from + (lines[index + 1]?.offset ?? to - from),
      chain: chainOf(place),
    }));
    this.inlinedCalls(rows, 0);
    info.byte(0);
  }

  unit(file: string, abbreviationTable: Section, lineTable: Section): void {
    const { info, text } = this;
    info.withLength(() => {
      info.half(4).address(abbreviationTable).byte(4);
      this.entry('unit').text('Clang, with LeakLab’s code generator').byte(C11).text(file);
      info.address(lineTable).address(text).word(text.size);
      for (const placed of this.functions) this.function(placed);
      info.byte(0);
    });
  }
}

export function debugSections(file: string, text: Section, functions: PlacedFunction[]): Section[] {
  const writer = new DebugWriter(text, functions);
  const abbreviationTable = abbreviations();
  const lineTable = writer.lineTable();
  writer.unit(file, abbreviationTable, lineTable);
  return [abbreviationTable, lineTable, writer.info];
}
