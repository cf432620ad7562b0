// A sweep's kind: one effect, or a family of them, written by leaving out the bit or the place as well.
import { upTo } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import {
  type Effect,
  FAULT_KINDS,
  type FaultPlace,
  FLAG_BITS,
  parseEffect,
} from '../../../emulator/faults/fault.ts';
import { bitCountOf } from '../../../emulator/faults/places.ts';
import type { Firmware } from '../../../emulator/firmware/elf.ts';
import { PC } from '../../../emulator/machine.ts';
import type { Variable } from '../../victim/survey.ts';

/** Groups of effects. A random pick takes each group equally often, however many it holds. */
export type Family = Effect[][];

/** A large buffer is struck in this many places at most, evenly spread. */
const MOST_WORDS_PER_VARIABLE = 64;

function wordsOf({ name: symbol, size }: Variable): FaultPlace[] {
  const stride = 4 * Math.ceil(size / 4 / MOST_WORDS_PER_VARIABLE);
  return upTo(Math.ceil(size / stride)).map((index) => {
    const offset = index * stride;
    return { in: 'memory', symbol, offset, size: size - offset < 4 ? size - offset : null };
  });
}

function bitsOf(place: FaultPlace): number[] {
  if (place.in === 'flags') return [...FLAG_BITS.values()].slice(0, 4);
  // Most instructions have only these.
  if (place.in === 'insn') return upTo(16);
  return upTo(place.in === 'memory' ? 8 * (place.size ?? 4) : 32);
}

function effectsOn(kind: Exclude<Effect['kind'], 'skip'>, places: FaultPlace[]): Effect[] {
  if (kind === 'zero' || kind === 'random') return places.map((place) => ({ kind, place }));
  return places.flatMap((place) => bitsOf(place).map((bit) => ({ kind, place, bit })));
}

/** `any` is skips and every other kind. Places left out are the registers, the flags, insn and the variables. */
export function familyOf(text: string, variables: Variable[]): Family {
  const [word = '', where, bit] = text.replace(/\s/g, '').split(':');
  const kinds = FAULT_KINDS.filter((kind) => kind !== 'skip').filter((kind) =>
    [kind, 'any'].includes(word.toLowerCase()),
  );
  const [kind] = kinds;
  if (!kind || bit !== undefined || (kinds.length > 1 && where !== undefined)) return [[parseEffect(text)]];
  if (where !== undefined) {
    const effect = parseEffect(`zero:${where}`);
    return [effectsOn(kind, 'place' in effect ? [effect.place] : [])];
  }

  const placeGroups: FaultPlace[][] = [
    upTo(PC + 1).map((number) => ({ in: 'register', number })),
    [{ in: 'flags' }],
    [{ in: 'insn' }],
    variables.flatMap(wordsOf),
  ];
  const groups = placeGroups.map((places) => kinds.flatMap((each) => effectsOn(each, places)));
  return [
    ...(kinds.length > 1 ? [[{ kind: 'skip' } as const]] : []),
    ...groups.filter(({ length }) => length > 0),
  ];
}

/** Leaves out the bits that a variable of less than a word does not have, which would count as harmless. */
export function withinPlaces(family: Family, firmware: Firmware): Family {
  return family.map((group) => {
    const real = group.filter(
      (effect) => !('bit' in effect) || effect.bit < bitCountOf(firmware, effect.place),
    );
    if (real.length > 0) return real;
    throw new UserError('That bit is beyond the end of the variable. Bits are numbered from 0.');
  });
}

/** `chances` are from 0 up to 1. */
export function pickFrom(family: Family, [ofGroup = 0, ofEffect = 0]: number[]): Effect {
  const group = family[Math.floor(ofGroup * family.length)] ?? [];
  return group[Math.floor(ofEffect * group.length)] ?? { kind: 'skip' };
}
