// The functions that a script has beside its bench.
import { itemAt } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { hexOfByte } from '../../../common/hex.ts';
import type { Tools } from './api.ts';
import { isList, refusal, wholeIn } from './arguments.ts';
import { correlate, cpa, difference, mean, peak, smooth, tTest } from './statistics.ts';

/** Each is asked for when a tool first needs it. */
export interface Supplies {
  /** The compiled wasm/analysis. */
  kernels: () => WebAssembly.Module;
  sboxes: () => { sbox: number[]; invSbox: number[] };
  /** Hears that a statistic is at work. */
  atWork?: () => void;
}

/** JavaScript's bit operators give signed 32-bit words. */
function wordOf(user: string, value: unknown): number {
  if (Number.isInteger(value) && (value as number) >= -(2 ** 31) && (value as number) < 2 ** 32)
    return (value as number) >>> 0;
  throw refusal(user, 'a whole number of at most 32 bits, or a BigInt from 0 up', value);
}

const isNatural = (value: unknown): value is bigint => typeof value === 'bigint' && value >= 0n;

const bigOf = (user: string, value: unknown): bigint =>
  isNatural(value) ? value : BigInt(wordOf(user, value));

function weight(value: unknown): number {
  if (isNatural(value)) return value.toString(2).replaceAll('0', '').length;
  let ones = 0;
  for (let rest = wordOf('weight', value); rest !== 0; rest &= rest - 1) ones++;
  return ones;
}

function distance(a: unknown, b: unknown): number {
  if (isNatural(a) || isNatural(b)) return weight(bigOf('distance', a) ^ bigOf('distance', b));
  return weight(wordOf('distance', a) ^ wordOf('distance', b));
}

function bit(value: unknown, position: unknown): number {
  if (isNatural(value))
    return Number((value >> BigInt(wholeIn('The position for bit', position, 0, 2 ** 20))) & 1n);
  return (wordOf('bit', value) >>> wholeIn('The position for bit', position, 0, 31)) & 1;
}

function hex(given: unknown): string {
  return Array.from(isList(given) ? given : [given], (byte) => hexOfByte(wholeIn('hex', byte, 0, 255))).join(
    '',
  );
}

/** In C, an S-box is an array. Only what the function lacks is looked up in its prototype, so calls are not slowed. */
function refusingIndexes(name: string, box: (byte: number) => number): (byte: number) => number {
  const prototype = new Proxy(Function.prototype, {
    get(base, key): unknown {
      if (!/^-?\d/.test(String(key))) return Reflect.get(base, key);
      throw new UserError(
        `Here ${name} is a function, not an array. Write ${name}(x) in place of ${name}[x].`,
      );
    },
  });
  return Object.setPrototypeOf(box, prototype) as typeof box;
}

export function toolsFrom({ kernels, sboxes, atWork = () => undefined }: Supplies): Tools {
  const box = (name: 'sbox' | 'invSbox'): Tools['sbox'] =>
    refusingIndexes(name, (byte) => itemAt(sboxes()[name], wholeIn(name, byte, 0, 255)));

  function working<Given extends unknown[], Result>(statistic: (...given: Given) => Result) {
    return (...given: Given): Result => {
      atWork();
      return statistic(...given);
    };
  }

  return {
    sbox: box('sbox'),
    invSbox: box('invSbox'),
    weight,
    distance,
    bit,
    hex,
    mean: working(mean) as Tools['mean'],
    difference: working(difference),
    tTest: working((first, second) => tTest(kernels(), first, second)),
    correlate: working(correlate) as Tools['correlate'],
    cpa: (traces, predict, known) => cpa(kernels(), atWork, traces, predict, known),
    peak,
    smooth: working(smooth),
  };
}
