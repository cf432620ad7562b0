// Where the Arm procedure call standard puts a function's arguments, and its result.
import { UserError } from '../../common/errors.ts';
import { S0 } from '../machine.ts';
import { fitsIn, type Integer, wordsOf } from '../../common/numbers.ts';
import type { Firmware } from './elf.ts';
import { signatureOf, type ValueType } from './functions.ts';

const ARGUMENT_REGISTERS = 4;
const POINTER: ValueType = { kind: 'integer', size: 4 };

/** A larger structure is returned in memory, through a pointer that comes before the arguments. */
const isReturnedInMemory = (result: ValueType | null): boolean =>
  result?.kind === 'structure' && result.size > 4;

/** As C converts them, where the debug information has a parameter for each. More are taken word by word. */
function converted(firmware: Firmware, name: string, values: Integer[]): Integer[] {
  const signature = signatureOf(firmware, name);
  if (!signature) return values;
  const types = [...(isReturnedInMemory(signature.result) ? [POINTER] : []), ...signature.parameters];
  if (types.length !== values.length) return values;
  return values.map(({ value, isWide }, index) => {
    const type = types[index];
    if (type?.kind === 'float' && firmware.isHardFloat)
      throw new UserError(
        `Argument ${index + 1} of ${name} goes in a floating-point register, which a call cannot fill. Call it through a wrapper, or build with -mfloat-abi=softfp.`,
      );
    if (type === undefined || type.kind === 'structure') return { value, isWide };
    if (type.size < 8 && !fitsIn(32, value))
      throw new UserError(
        `Argument ${index + 1} of ${name} has ${8 * type.size} bits, and ${value} does not fit in 32 bits.`,
      );
    return { value, isWide: type.size === 8 };
  });
}

/** A 64-bit number starts at an even word, be that a register or a place on the stack. */
export function placeArguments(
  firmware: Firmware,
  name: string,
  values: Integer[],
): { inRegisters: number[]; onStack: Uint8Array } {
  const words: number[] = [];
  for (const value of converted(firmware, name, values)) {
    if (value.isWide && words.length % 2 === 1) words.push(0);
    words.push(...wordsOf(value));
  }
  return {
    inRegisters: words.slice(0, ARGUMENT_REGISTERS),
    onStack: new Uint8Array(Uint32Array.from(words.slice(ARGUMENT_REGISTERS)).buffer),
  };
}

/**
 * The registers that hold what a function returns, the low word first. There are none for `void`.
 * Undefined where the debug information does not say, as without -g.
 */
export function resultRegisters(firmware: Firmware, name: string): number[] | undefined {
  const result = signatureOf(firmware, name)?.result;
  if (result === undefined) return undefined;
  if (result === null || isReturnedInMemory(result)) return [];
  const first = result.kind === 'float' && firmware.isHardFloat ? S0 : 0;
  return result.size > 4 ? [first, first + 1] : [first];
}
