// How a sweep speaks of what a call returned.
import { formatAddress } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import { fromWords } from '../../../common/numbers.ts';
import type { SweepResult } from './sweep.ts';

/** Status codes and counts are within this of 0. A number beyond it is more likely an address or data. */
const LARGEST_DECIMAL = 0xffffn;

/** `-1`, `0x20000010`, or nothing for a call that gave no result. */
export function describeReturned(words: number[]): string {
  const [low] = words;
  if (low === undefined) return '';
  const value = fromWords(words);
  const signed = BigInt.asIntN(32 * words.length, value);
  if (signed >= -LARGEST_DECIMAL && signed <= LARGEST_DECIMAL) return String(signed);
  return words.length === 1 ? formatAddress(low) : `0x${value.toString(16).padStart(16, '0')}`;
}

/** For a sweep in which some misses rest on r0 alone, though the function may be `void`. */
export function describeAssumedReturn({ clean, tries, isReturnAssumed }: SweepResult): string | null {
  const expected = toHex(clean.output);
  const restsOnRegister = tries.some(
    ({ outcome, output }) => outcome === 'missed' && output !== null && toHex(output) === expected,
  );
  return isReturnAssumed && restsOnRegister
    ? 'Some misses change only r0, which is taken for the return value. If the function returns nothing, build it with -g, and r0 will not count.'
    : null;
}
