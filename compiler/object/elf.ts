// Writes a relocatable ELF file for the linker.
import type { Cpu } from '../../emulator/machine.ts';
import type { Binding } from '../ir/syntax.ts';
import { Section, SECTION_TYPES } from './section.ts';

export interface Definition {
  name: string;
  kind: 'label' | 'object' | 'function' | 'section';
  binding: Binding;
  /** None for a symbol that another file defines. */
  section?: Section;
  offset: number;
  size: number;
}

const KINDS = { label: 0, object: 1, function: 2, section: 3 };
const BINDINGS = { local: 0, global: 1, weak: 2 };
const HEADER_SIZE = 52;

/** Values of Tag_CPU_arch: v6S-M, v7 and v7E-M. */
const ARCHITECTURES = { m0: 12, m3: 10, m4: 13 };

/** Says which core the code is for. See Arm's addenda to its ABI. */
export function attributesFor(cpu: Cpu): Section {
  const section = new Section('.ARM.attributes', SECTION_TYPES.attributes).append([0x41]);
  const writeTags = (): void => {
    section.byte(5).text(`cortex-${cpu}`);
    section.byte(6, ARCHITECTURES[cpu]);
    section.byte(7, 'M'.charCodeAt(0)); // the profile
    section.byte(9, cpu === 'm0' ? 1 : 2); // Thumb, or Thumb-2
  };
  return section.withLength(() => section.text('aeabi').byte(1).withLength(writeTags, 5), 4);
}

/** Local symbols must come first. */
function symbolsFor(sections: Section[], definitions: Definition[]): Definition[] {
  const defined = new Set(definitions.map(({ name }) => name));
  const wanted = sections.flatMap(({ relocations }) => relocations.map(({ target }) => target));
  const missing = new Set(
    wanted.filter((target) => typeof target === 'string').filter((name) => !defined.has(name)),
  );
  const nowhere = { offset: 0, size: 0 };
  return [
    { name: '', kind: 'label', binding: 'local', ...nowhere },
    ...sections.map((section): Definition => ({
      name: '',
      kind: 'section',
      binding: 'local',
      section,
      ...nowhere,
    })),
    ...definitions.filter(({ binding }) => binding === 'local'),
    ...definitions.filter(({ binding }) => binding !== 'local'),
    ...Array.from(missing, (name): Definition => ({ name, kind: 'label', binding: 'global', ...nowhere })),
  ];
}

/** The fields of a section's header that only some kinds of section use. */
interface Entry {
  section: Section;
  link?: number;
  info?: number;
  entrySize?: number;
}

function writeFile(entries: Entry[], names: Section): Uint8Array {
  const nameOffsets = entries.map(({ section }) => names.text(section.name).size - section.name.length - 1);
  const body = new Section('').padTo(HEADER_SIZE);
  const headers = new Section('').padTo(40);
  for (const [index, { section, link = 0, info = 0, entrySize = 0 }] of entries.entries()) {
    const { type, flags, size, alignment } = section;
    headers.word(nameOffsets[index] ?? 0, type, flags, 0, body.size, size, link, info, alignment, entrySize);
    if (type !== SECTION_TYPES.zeros) body.append(section.bytes).align(4);
  }
  const header = new Section('').byte(0x7f).append(new TextEncoder().encode('ELF')).byte(1, 1, 1).padTo(16);
  header.half(1).half(40).word(1); // relocatable, for Arm, version 1
  header.word(0, 0, body.size, 0x0500_0000); // no entry, no segments, the sections' headers, version 5 of the ABI
  header.half(HEADER_SIZE).word(0).half(40);
  header.half(entries.length + 1).half(entries.length);
  const file = Uint8Array.from(body.append(headers.bytes).bytes);
  file.set(header.bytes);
  return file;
}

export function writeObject(sections: Section[], definitions: Definition[]): Uint8Array {
  const symbols = symbolsFor(sections, definitions);
  const indices = new Map(
    symbols.map(({ name, kind, section }, index) => [kind === 'section' ? section : name, index]),
  );
  const table = new Section('.symtab', SECTION_TYPES.symbols).align(4);
  const names = new Section('.strtab', SECTION_TYPES.strings).byte(0);
  for (const { name, kind, binding, section, offset, size } of symbols) {
    table.word(name === '' ? 0 : names.size, offset, size).byte((BINDINGS[binding] << 4) | KINDS[kind], 0);
    table.half(section ? sections.indexOf(section) + 1 : 0);
    if (name !== '') names.text(name);
  }

  // Sections are numbered from 1. The symbols come after the file's own, and the names last of all.
  const tableNumber = sections.length + 1;
  const relocations = sections.flatMap(({ name, relocations: list }, index): Entry[] => {
    const section = new Section(`.rel${name}`, SECTION_TYPES.relocations).align(4);
    for (const { offset, type, target } of list)
      section.word(offset, ((indices.get(target) ?? 0) << 8) | type);
    return list.length > 0 ? [{ section, link: tableNumber, info: index + 1, entrySize: 8 }] : [];
  });
  const localCount = symbols.filter(({ binding }) => binding === 'local').length;
  const tableEntry = {
    section: table,
    link: tableNumber + relocations.length + 1,
    info: localCount,
    entrySize: 16,
  };
  return writeFile(
    [...sections.map((section) => ({ section })), tableEntry, ...relocations, { section: names }],
    names,
  );
}
