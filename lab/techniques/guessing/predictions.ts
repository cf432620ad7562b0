// What attacks predict that a device leaks.
import { upTo } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { weightOfWord } from '../../statistics/limbs.ts';
import type { AttackContext } from '../context.ts';

export const BYTE_VALUES = upTo(256);

/** Past this size, the squares in the statistics could overflow. */
const GREATEST_PREDICTION = 1e60;

export function predictsDistance({ options, hypothesis }: AttackContext): boolean {
  return (options.hypothesis ?? hypothesis) === 'distance';
}

/**
 * For each value of known ^ guess, the byte whose bits leak: what `box` makes of it, or the bits that
 * flip when the one replaces the other in a register.
 */
export function leakingBytes(box: number[], distance: boolean): Float64Array {
  return Float64Array.from(box, (value, mixed) => (distance ? value ^ mixed : value));
}

/** The weights of those bytes. */
export const leakingWeights = (box: number[], distance: boolean): Float64Array =>
  leakingBytes(box, distance).map(weightOfWord);

/** A table has 256 values if it depends only on label ^ guess, and otherwise one for each pair. */
export function lookUp(table: Float64Array, label: number, guess: number): number {
  return table[table.length > 256 ? label * 256 + guess : label ^ guess] as number;
}

/** Checks a user's table, and cuts it to 256 values if it depends only on input ^ guess. */
export function tableOf(prediction: Float64Array): Float64Array {
  if (prediction.length !== 256 * 256)
    throw new UserError(`A prediction has 256 x 256 values, not ${formatCount(prediction.length)}.`);
  const wrong = prediction.findIndex((value) => !(Math.abs(value) < GREATEST_PREDICTION));
  if (wrong >= 0) {
    throw new UserError(
      `The prediction for input ${wrong >> 8} and guess ${wrong & 255} is ${prediction[wrong]}. It must be a number of ordinary size.`,
    );
  }
  if (prediction.every((value, index) => value === prediction[index & 255]))
    throw new UserError(
      'The prediction is the same for every input, so it cannot correlate with anything. Use the input in it.',
    );
  if (prediction.every((value, index) => value === prediction[index & ~255]))
    throw new UserError(
      'The prediction is the same for every guess, so it cannot tell them apart. Use the guess in it.',
    );
  const isXor = prediction.every((value, index) => value === prediction[(index >> 8) ^ (index & 255)]);
  return isXor ? prediction.slice(0, 256) : prediction;
}
