// Reads DWARF line tables, versions 2 to 5: which line of source each address was compiled from.
// Firmware runs without them, so a damaged table is left out, and is no error.
import { Reader, readUnits } from './reader.ts';
import type { DebugSections } from './sections.ts';

export interface SourceLine {
  /** As the compiler was given it, which may be relative to the folder that it ran in. */
  file: string;
  /** From 1. A compiler gives 0 to code that belongs to no one line. */
  line: number;
}

/** Holds from its address up to the next row's. The last row of a sequence only marks its end. */
export interface Row extends SourceLine {
  address: number;
}

/** A bound on the rows and names that a damaged table can cause. A megabyte of code has some 200,000. */
const MOST_ITEMS = 2 ** 21;

interface Entry {
  path: string;
  folder: number;
}

const FORMS: Partial<Record<number, (reader: Reader, sections: DebugSections) => unknown>> = {
  /* data2 */ 0x05: (reader) => reader.fixed(2),
  /* data4 */ 0x06: (reader) => reader.fixed(4),
  /* data8 */ 0x07: (reader) => reader.part(8),
  /* string */ 0x08: (reader) => reader.text(),
  /* block */ 0x09: (reader) => reader.part(reader.variable()),
  /* data1 */ 0x0b: (reader) => reader.byte(),
  /* strp */ 0x0e: (reader, { strings }) => new Reader(strings, reader.fixed(4)).text(),
  /* udata */ 0x0f: (reader) => reader.variable(),
  /* data16 */ 0x1e: (reader) => reader.part(16),
  /* line_strp */ 0x1f: (reader, { lineStrings }) => new Reader(lineStrings, reader.fixed(4)).text(),
};
const PATH_FIELD = 1;
const FOLDER_FIELD = 2;

/** Version 5 describes the fields of a list before it gives them. */
function readDescribedEntries(header: Reader, sections: DebugSections): Entry[] {
  const fields = Array.from({ length: header.byte() }, () => ({
    content: header.variable(),
    read: FORMS[header.variable()],
  }));
  const entries: Entry[] = [];
  for (let left = header.variable(); left > 0 && fields.length > 0; left--) {
    const entry = { path: '', folder: 0 };
    for (const { content, read } of fields) {
      if (!read) throw new RangeError('The line table has a field of an unknown form.');
      const value = read(header, sections);
      if (content === PATH_FIELD && typeof value === 'string') entry.path = value;
      if (content === FOLDER_FIELD && typeof value === 'number') entry.folder = value;
    }
    entries.push(entry);
  }
  return entries;
}

/** Earlier versions count from 1, and end a list with an empty name. */
function readPlainEntries(header: Reader, numberCount: number): Entry[] {
  const entries = [{ path: '', folder: 0 }];
  for (let path = header.text(); path !== ''; path = header.text()) {
    const [folder = 0] = Array.from({ length: numberCount }, () => header.variable());
    entries.push({ path, folder });
  }
  return entries;
}

function readFiles(header: Reader, version: number, sections: DebugSections): string[] {
  const folders = version >= 5 ? readDescribedEntries(header, sections) : readPlainEntries(header, 0);
  const files = version >= 5 ? readDescribedEntries(header, sections) : readPlainEntries(header, 3);
  return files.map(({ path, folder }) => {
    // Folder 0 is the one that the compiler ran in.
    const parent = folder > 0 && !/^(\w:)?[/\\]/.test(path) && folders[folder]?.path;
    return (parent ? `${parent}/${path}` : path).replace(/^(\.\/)+/, '');
  });
}

interface Header {
  instructionSize: number;
  lineBase: number;
  lineRange: number;
  /** For each standard opcode, from 1. The opcodes after those are the special ones. */
  argumentCounts: number[];
  files: string[];
}

/** A unit's list of files, with their folders. */
const MOST_HEADER_BYTES = 2 ** 16;

function readHeader(unit: Reader, sections: DebugSections): Header {
  const version = unit.fixed(2);
  if (version < 2 || version > 5) throw new RangeError('The line table is of an unknown version.');
  if (version >= 5) unit.part(2); // the sizes of an address and of a segment selector
  const size = unit.fixed(4);
  if (size > MOST_HEADER_BYTES) throw new RangeError('The line table lists too many files.');
  const header = unit.part(size);
  const instructionSize = header.byte();
  header.part(version >= 4 ? 2 : 1); // operations in an instruction, and default_is_stmt
  const lineBase = (header.byte() << 24) >> 24;
  const lineRange = header.byte();
  if (lineRange === 0) throw new RangeError('The line table has no range of lines.');
  const argumentCounts = Array.from({ length: header.byte() - 1 }, () => header.byte());
  return {
    instructionSize,
    lineBase,
    lineRange,
    argumentCounts,
    files: readFiles(header, version, sections),
  };
}

const EXTENDED = 0;
const COPY = 1;
const ADVANCE_ADDRESS = 2;
const ADVANCE_LINE = 3;
const SET_FILE = 4;
const ADD_CONSTANT_ADDRESS = 8;
const ADD_FIXED_ADDRESS = 9;
const END_SEQUENCE = 1;
const SET_ADDRESS = 2;

/** It gives up within a sequence of more than `most` rows. */
function* runProgram(unit: Reader, header: Header, most: number): Generator<Row[]> {
  const { instructionSize, lineBase, lineRange, argumentCounts, files } = header;
  const firstSpecial = argumentCounts.length + 1;
  const advanceOf = (opcode: number): number =>
    instructionSize * Math.floor((opcode - firstSpecial) / lineRange);
  const start = { address: 0, file: files[1] ?? '', line: 1 };
  let row: Row = { ...start };
  let rows: Row[] = [];

  while (!unit.done && rows.length < most) {
    const opcode = unit.byte();
    if (opcode >= firstSpecial) {
      row.address += advanceOf(opcode);
      row.line += lineBase + ((opcode - firstSpecial) % lineRange);
      rows.push({ ...row });
    } else if (opcode === EXTENDED) {
      const operation = unit.part(unit.variable());
      const kind = operation.byte();
      if (kind === SET_ADDRESS) row.address = operation.fixed(4);
      if (kind !== END_SEQUENCE) continue;
      yield [...rows, row];
      row = { ...start };
      rows = [];
    } else if (opcode === COPY) rows.push({ ...row });
    else if (opcode === ADVANCE_ADDRESS) row.address += instructionSize * unit.variable();
    else if (opcode === ADVANCE_LINE) row.line += unit.variable(true);
    else if (opcode === SET_FILE) row.file = files[unit.variable()] ?? '';
    else if (opcode === ADD_CONSTANT_ADDRESS) row.address += advanceOf(255);
    else if (opcode === ADD_FIXED_ADDRESS) row.address += unit.fixed(2);
    else for (let left = argumentCounts[opcode - 1] ?? 0; left > 0; left--) unit.variable();
  }
}

/** One run of addresses. */
export interface Sequence {
  rows: Row[];
  /** Where its unit's table starts in the section. */
  lineTable: number;
}

export function readSequences(sections: DebugSections): Sequence[] {
  const sequences: Sequence[] = [];
  let room = MOST_ITEMS;
  readUnits(
    sections.lines,
    () => room > 0,
    (unit, lineTable) => {
      const header = readHeader(unit, sections);
      room -= header.files.length;
      for (const rows of runProgram(unit, header, room)) {
        if ((room -= rows.length) < 0) return;
        sequences.push({ rows, lineTable });
      }
    },
  );
  return sequences;
}
