// The code generator: from the IR of one C file to an object file. docs/internals/compiler.md describes its stages.
import type { Cpu } from '../emulator/machine.ts';
import type { Diagnostic } from './diagnostics.ts';
import { parseModule } from './ir/parse.ts';
import type { IrFunction } from './ir/syntax.ts';
import { located, Unsupported } from './ir/unsupported.ts';
import { lowerFunction } from './lowering/lower.ts';
import { debugSections, type PlacedFunction } from './object/dwarf.ts';
import { attributesFor, type Definition, writeObject } from './object/elf.ts';
import { RELOCATIONS, Section, SECTION_FLAGS, SECTION_TYPES } from './object/section.ts';
import { placeVariables } from './object/variables.ts';
import { simplify } from './optimising/simplify.ts';
import { allocateRegisters } from './registers/allocate.ts';
import { chooseAddressing } from './selecting/addressing.ts';
import { combineSteps } from './selecting/combining.ts';
import { applyConventions } from './selecting/conventions.ts';
import { fitOperands } from './selecting/operands.ts';
import { sinkIncrements } from './selecting/sinking.ts';
import { emitRoutine } from './thumb/emit.ts';
import { NOP } from './thumb/encodings.ts';
import type { Code } from './thumb/layout.ts';

export interface ObjectFile {
  bytes: Uint8Array;
  /** The names that it gives to other files, and that none of those may define too. */
  exported: string[];
}

function codeOf(source: IrFunction, cpu: Cpu): Code {
  const routine = lowerFunction(source, cpu);
  simplify(routine);
  chooseAddressing(routine);
  combineSteps(routine);
  sinkIncrements(routine);
  fitOperands(routine);
  applyConventions(routine);
  allocateRegisters(routine);
  return emitRoutine(routine);
}

function objectOf(ir: string, cpu: Cpu): ObjectFile {
  const { source: file, functions, variables } = parseModule(ir);
  const { sections, definitions } = placeVariables(variables);
  const text = new Section('.text', SECTION_TYPES.bytes, SECTION_FLAGS.loaded | SECTION_FLAGS.code).align(4);
  const placed: PlacedFunction[] = [];
  for (const source of functions) {
    const { name, binding, location } = source;
    const { halfwords, references, marks, lines } = located(location, () => codeOf(source, cpu));
    const from = text.size;
    for (const halfword of halfwords) text.half(halfword);
    for (const { offset, kind, symbol } of references)
      text.relocations.push({ offset: from + offset, type: RELOCATIONS[kind], target: symbol });
    for (const mark of marks)
      definitions.push({
        name: mark.name,
        kind: 'label',
        binding: 'local',
        section: text,
        offset: from + mark.offset,
        size: 0,
      });
    // The lowest bit of its address says that it is Thumb code.
    const definition: Definition = {
      name,
      kind: 'function',
      binding,
      section: text,
      offset: from + 1,
      size: text.size - from,
    };
    definitions.push(definition);
    placed.push({ source, from, to: text.size, lines });
    if (text.size % 4 !== 0) text.half(NOP);
  }
  const debug = functions.length > 0 ? debugSections(file, text, placed) : [];
  return {
    bytes: writeObject([text, ...sections, attributesFor(cpu), ...debug], definitions),
    exported: definitions.filter(({ binding }) => binding === 'global').map(({ name }) => name),
  };
}

/** What it cannot translate gets a diagnostic. So does a fault of its own, which must never pass for code. */
export function generate(ir: string, cpu: Cpu): ObjectFile | Diagnostic {
  try {
    return objectOf(ir, cpu);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (!(error instanceof Unsupported))
      return {
        severity: 'error',
        message: `LeakLab’s code generator has a fault, so it has made no code (${error.message})`,
      };
    const { file, line, column } = error.location ?? {};
    return {
      severity: 'error',
      message: error.message,
      file,
      line: line || undefined,
      column: column || undefined,
    };
  }
}
