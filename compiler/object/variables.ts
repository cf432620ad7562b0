// Lays out a module's variables, with their initial values.
import { itemAt } from '../../common/arrays.ts';
import type { IrVariable, Operand } from '../ir/syntax.ts';
import { partOf, sizeOf } from '../ir/types.ts';
import { located, Unsupported, unsupported } from '../ir/unsupported.ts';
import { displacementOf } from '../lowering/instructions.ts';
import type { Definition } from './elf.ts';
import { Section, SECTION_FLAGS, SECTION_TYPES } from './section.ts';

/** The chip's flash. The linker holds each kind of memory to its own size. */
const MOST_BYTES = 2 ** 20;

/** A number, or a distance from a symbol. */
function valueOf({ type, term }: Operand): { symbol?: string; offset: bigint } {
  if (term.kind === 'zeros') return { offset: 0n };
  if (term.kind === 'integer') return { offset: term.value };
  if (term.kind === 'global') return { symbol: term.name, offset: 0n };
  if (term.kind === 'expression' && sizeOf(type) === 4) {
    const { opcode, operands } = term.instruction;
    const { symbol, offset } = valueOf(itemAt(operands, 0));
    const second = operands[1]?.term;
    if (opcode === 'ptrtoint' || opcode === 'inttoptr') return { symbol, offset };
    if (opcode === 'add' && second?.kind === 'integer') return { symbol, offset: offset + second.value };
    const move = opcode === 'getelementptr' ? displacementOf(term.instruction) : undefined;
    if (move?.scaled.length === 0) return { symbol, offset: offset + BigInt(move.bytes) };
  }
  throw unsupported('this arithmetic on an address in an initial value');
}

function write(section: Section, operand: Operand): void {
  const { type, term } = operand;
  const start = section.size;
  if (term.kind === 'bytes') section.append(term.bytes);
  else if (term.kind === 'aggregate') {
    for (const [index, item] of term.items.entries())
      write(section.padTo(start + partOf(type, index).offset), item);
  } else if (term.kind !== 'zeros') {
    const { symbol, offset } = valueOf(operand);
    const bits = type.kind === 'integer' ? BigInt.asUintN(type.bits, offset) : offset;
    if (symbol !== undefined) section.address(symbol, Number(bits));
    else for (let rest = bits; rest > 0n; rest >>= 8n) section.byte(Number(rest & 0xffn));
  }
  section.padTo(start + sizeOf(type));
}

function sectionNameOf({ section, isConstant, initial: { term } }: IrVariable): string {
  if (section !== undefined) return section;
  if (isConstant) return '.rodata';
  return term.kind === 'zeros' || (term.kind === 'integer' && term.value === 0n) ? '.bss' : '.data';
}

export function placeVariables(variables: IrVariable[]): { sections: Section[]; definitions: Definition[] } {
  const sections = new Map<string, Section>();
  const writable = new Set(variables.filter(({ isConstant }) => !isConstant).map(sectionNameOf));
  let total = 0;
  function place(variable: IrVariable): Definition {
    const { name, binding, initial, alignment } = variable;
    const size = sizeOf(initial.type);
    total += size + alignment - 1;
    if (total > MOST_BYTES)
      throw new Unsupported(
        `${variable.location?.owner ?? name} is too large: the chip has 128 KiB of RAM and 1 MiB of flash`,
      );
    const sectionName = sectionNameOf(variable);
    const flags = SECTION_FLAGS.loaded | (writable.has(sectionName) ? SECTION_FLAGS.writable : 0);
    const section =
      sections.get(sectionName) ??
      new Section(sectionName, sectionName === '.bss' ? SECTION_TYPES.zeros : SECTION_TYPES.bytes, flags);
    sections.set(sectionName, section);
    const offset = section.align(alignment).size;
    write(section, initial);
    return { name, kind: 'object', binding, section, offset, size };
  }
  const definitions = variables.map((variable) => located(variable.location, () => place(variable)));
  return { sections: [...sections.values()], definitions };
}
