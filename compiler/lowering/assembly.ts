// The operands of an `asm` statement. ../thumb/inline.ts assembles its text.
import { itemAt } from '../../common/arrays.ts';
import { REGISTER_NUMBERS } from '../../emulator/machine.ts';
import type { InlineAssembly } from '../ir/syntax.ts';
import type { Type } from '../ir/types.ts';
import { unsupported } from '../ir/unsupported.ts';
import {
  type Assembly,
  CORE_REGISTERS,
  isRegister,
  newRegister,
  numberIn,
  type Register,
  type Value,
} from '../steps/steps.ts';
import type { Builder } from './builder.ts';
import { type Integer, truncated, wordOf } from './integers.ts';
import { store } from './memory.ts';
import { inNewRegisters } from './values.ts';

function clobbered(builder: Builder, constraint: string): Register[] {
  const name = constraint.slice(2, -1);
  if (name === 'cc' || name === 'memory') return [];
  const number = REGISTER_NUMBERS.get(name) ?? Infinity;
  const isFree = number < 8 || number === 12 || number === 14 || (builder.hasThumb2 && number < 12);
  if (!isFree) throw unsupported(`assembly that changes ${name} on this core`);
  return [itemAt(CORE_REGISTERS, number)];
}

export function lowerAssembly(
  builder: Builder,
  { text, constraints }: InlineAssembly,
  type: Type,
  args: Integer[],
): Integer[] {
  const results = inNewRegisters(type);
  if (text.trim() !== '' && [...args, ...results].some(({ bits }) => bits > 32))
    throw unsupported('64-bit operands in assembly that is not empty');
  const outs = results.flatMap(({ words }) => words.filter(isRegister));
  const ins: Value[] = [];
  const operands: Assembly['operands'] = [];
  const waitingArgs = [...args];
  const waitingResults = [...results];
  /** For each operand: where an output is left, which is a result or the address of a variable. */
  const destinations: (Integer | Value | undefined)[] = [];

  function addInput(words: Value[], isMemory = false): void {
    operands.push({ among: 'ins', index: ins.length, isMemory });
    ins.push(...words);
  }

  function inRegister(word: Value, out = newRegister()): Register {
    builder.emit({ op: 'move', outs: [out], ins: [word] });
    return out;
  }

  for (const constraint of constraints) {
    if (constraint.startsWith('~')) {
      outs.push(...clobbered(builder, constraint));
      continue;
    }
    if (constraint.includes('{')) throw unsupported('variables in named registers');
    if (/^=[^*]*$/.test(constraint)) {
      const result = itemAt(waitingResults.splice(0, 1), 0);
      destinations[operands.length] = result;
      operands.push({ among: 'outs', index: outs.findIndex((out) => out === wordOf(result)) });
      continue;
    }
    const argument = itemAt(waitingArgs.splice(0, 1), 0);
    const tiedTo = /^\d+$/.test(constraint) ? destinations[Number(constraint)] : undefined;
    if (constraint.includes('*')) {
      destinations[operands.length] = wordOf(argument);
      addInput([inRegister(wordOf(argument))], true);
    } else if (tiedTo && 'words' in tiedTo) {
      addInput(tiedTo.words.filter(isRegister).map((out, index) => inRegister(wordOf(argument, index), out)));
    } else if (tiedTo) {
      store(builder, { address: tiedTo, alignment: 1 }, argument);
      addInput([inRegister(tiedTo)], true);
    } else {
      const isImmediate = /[niI-OXg]/.test(constraint) && numberIn(wordOf(argument)) !== undefined;
      addInput(isImmediate ? argument.words : argument.words.map((word) => inRegister(word)));
    }
  }
  builder.emit({ op: 'assembly', outs, ins, assembly: { text, operands } });
  return results.map(({ bits, words }) => truncated(builder, bits, words));
}
