// The last moves of the game, from what is public and what has leaked.
import { equalBytes } from '@noble/curves/utils.js';
import { upTo } from '../../../../common/arrays.ts';
import { UserError } from '../../../../common/errors.ts';
import type { Bn } from '../../../../wasm/crypto/bn/bn.ts';
import { pointBits } from '../firmware.ts';
import { type Challenge, type Game, type Round, unpacked } from './game.ts';

/** To be right in this many by luck is one chance in a million. */
export const CHALLENGES = 20;

/** Each half's leaks end to end, the first lowest. A leak that was refused counts as zeros. */
export function joinLeaks(rounds: Round[], halves: number, lambda: number): bigint[] {
  return upTo(halves).map((half) =>
    rounds.reduceRight(
      (joined, { leaks }) => (joined << BigInt(lambda)) | BigInt.asUintN(lambda, leaks[half] ?? 0n),
      0n,
    ),
  );
}

/** The sum of the halves' joined leaks, taken as points. Null if one is not on the curve. */
export function assembleKey(bn: Bn, { rounds, halves, lambda }: Game): Uint8Array | null {
  const [first, second] = joinLeaks(rounds, halves, lambda).map((bits) => unpacked(bn.curve, bits));
  if (!first) return null;
  return second ? bn.add(first, second) : bn.publish(first) && first;
}

/** A point that is typed as a leakage function sees it: one number, in hex. Null if nothing is typed. */
export function readGuess(bn: Bn, text: string): Uint8Array | null {
  const digits = text.replace(/\s/g, '').replace(/^0x/i, '');
  if (digits === '') return null;
  if (!/^[\da-f]+$/i.test(digits)) throw new UserError('The guess must be one number, in hex.');
  const number = BigInt(`0x${digits}`);
  const most = pointBits(bn.curve);
  if (number >> BigInt(most) > 0n)
    throw new UserError(`The guess has ${number.toString(2).length} bits, and a point has ${most}.`);
  const key = unpacked(bn.curve, number);
  if (bn.publish(key)) return key;
  throw new UserError(
    'That number is no point of the curve. Its lowest bits go last, as in any number. Clear it to play without a guess.',
  );
}

/** Without a key, all that is left is to guess a value of GT. */
export function tagWith(bn: Bn, key: Uint8Array | null, message: Uint8Array): Uint8Array {
  return bn.pair(key ?? bn.multiplyGenerator(1n).point, bn.hashToG2(message)) ?? new Uint8Array();
}

function seemsReal(bn: Bn, key: Uint8Array | null, { ciphertext, candidate }: Challenge): boolean {
  const opened = key && bn.pair(key, ciphertext);
  return !!opened && equalBytes(opened, candidate);
}

/** How many of CHALLENGES challenges this key answers rightly. */
export function answerChallenges(bn: Bn, game: Game, key: Uint8Array | null): number {
  let right = 0;
  for (let count = 0; count < CHALLENGES; count++) {
    const guess = seemsReal(bn, key, game.challenge());
    right += Number(game.decide(guess));
  }
  return right;
}
