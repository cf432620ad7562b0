// The firmware's calls of leaklab_declassify. Each is a symbol that wasm/firmware/leaklab.h has left between two
// instructions, named `$t.leaklab_declassify VERSION NUMBER BUILD PLACE LENGTH`, with the operands as assembly has them.
import { UserError } from '../../common/errors.ts';
import { wordsAt } from '../core.ts';
import { extentAround, instructionsIn } from '../debugging/code.ts';
import type { Program } from '../firmware/program.ts';
import type { Declassification } from '../firmware/symbol-table.ts';
import { describeAddress } from '../firmware/symbols.ts';
import { REGISTER_NUMBERS } from '../machine.ts';

/** As in native/probe/instruction.h. */
const NO_REGISTER = 16;

const REGISTER = String.raw`r\d\b|r1[0-4]\b|sb|sl|fp|ip|sp|lr`;
const IN_MEMORY = String.raw`\[(?<base>${REGISTER})(?:, (?:#(?<offset>-?\d+)|(?<index>${REGISTER})(?:, lsl #(?<shift>\d))?))?\]`;
const MARK = new RegExp(
  String.raw`^1 \d+ (?<build>exact|optimised|plain) (?:(?<holder>${REGISTER})|${IN_MEMORY}) (?:#(?<length>\d+)|(?<count>${REGISTER}))$`,
);

const registerNumber = (name = ''): number => REGISTER_NUMBERS.get(name) ?? NO_REGISTER;

/** On which arrivals at its address the source has surely made the call. */
interface Arrivals {
  straight: boolean;
  byJump: boolean;
}

/**
 * A mark has no size, so `if (c) { work(); mark }` and `if (c) work(); mark` are the same code. A jump to it
 * therefore counts only if nothing else leads there. And an assembler turns a CBZ over nothing into a NOP.
 */
function arrivalsAt({ machine, firmware }: Program, address: number, build?: string): Arrivals {
  if (build === 'exact') return { straight: true, byJump: true };
  const extent = extentAround(firmware, address);
  const code = extent ? instructionsIn(machine, firmware, extent) : [];
  const before = code.filter((instruction) => instruction.address < address);
  const last = before.findLast(({ isFiller }) => !isFiller);
  const jumps = code.filter(({ target }) => target === address).length;
  const mayBeCompareAndBranch =
    before.at(-1)?.isNop === true && build === 'optimised' && machine.cpu !== 'm0';
  return { straight: !mayBeCompareAndBranch, byJump: last?.goesOn === false && jumps <= 1 };
}

/** As `Mark` in native/taint/marks.c, whose last two words the core counts in. */
const WORDS_PER_MARK = 12;

function wordsOfMark(program: Program, { address, text }: Declassification): number[] {
  const fields = MARK.exec(text)?.groups;
  if (!fields)
    throw new UserError(
      `The call of leaklab_declassify at ${describeAddress(program.firmware, address)} cannot be read: "${text}". Build with the leaklab.h of this release.`,
    );
  const { straight, byJump } = arrivalsAt(program, address, fields.build);
  return [
    address,
    Number(straight),
    Number(byJump),
    Number(fields.base !== undefined),
    registerNumber(fields.base ?? fields.holder),
    registerNumber(fields.index),
    Number(fields.shift ?? 0),
    Number(fields.offset ?? 0),
    registerNumber(fields.count),
    Number(fields.length ?? 0),
  ];
}

export interface MarkUse {
  address: number;
  /** How often it made a secret public. */
  applied: number;
  /** How often the core came to its address by a way that may not have made the call. */
  passedBy: number;
}

/** Hands the firmware's marks to the core. What it returns tells how they have been used since. */
export function installMarks(program: Program): () => MarkUse[] {
  const { core } = program.machine;
  const { declassifications } = program.firmware;
  const marks = declassifications.map((declassification) => wordsOfMark(program, declassification));
  const list = core.marks_open(marks.length);
  const wordsOf = (index: number): Uint32Array =>
    wordsAt(core, list + 4 * WORDS_PER_MARK * index, WORDS_PER_MARK);
  for (const [index, words] of marks.entries()) wordsOf(index).set(words);

  return () =>
    declassifications.map(({ address }, index) => {
      const [applied, passedBy] = [...wordsOf(index).subarray(-2)] as [number, number];
      return { address, applied, passedBy };
    });
}
