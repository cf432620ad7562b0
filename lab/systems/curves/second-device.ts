// The second device of an attack on a ladder. It has no randomisation, and shows where the loop's steps lie.
import { shake256 } from '@noble/hashes/sha3.js';
import type { Debugged } from '../../core/second-device.ts';
import type { SecondDevice, Target } from '../../core/target.ts';
import { debuggerOf } from '../../techniques/access.ts';
import { type Trace, tracesOf } from '../../techniques/segments.ts';
import { curveOf, type ScalarFormat } from './curve.ts';
import { clampScalar, fromKey, toKey } from './secret.ts';

/** The second device gives about this many samples to learn from, in at most this many traces. */
const PROFILE_SAMPLES = 20e6;
const MOST_PROFILE_TRACES = 4;

/** The first points are infinity and the input, whose limbs of zero are unlike any later ones. */
export const UNUSUAL_STEPS = 3;

export function ownScalar(format: ScalarFormat): bigint {
  const bytes = shake256(new TextEncoder().encode('the attacker’s key'), { dkLen: format.size });
  return clampScalar(format, fromKey(format, bytes));
}

export const ownKey = (format: ScalarFormat): Uint8Array => toKey(format, ownScalar(format));

/**
 * A second device that has no randomisation and takes one time, so the attacker knows all that it does, and when.
 * `kept` are switches to leave as they are.
 */
export function openUnprotected(target: Target, kept: string[] = []): Promise<Target> {
  const off = { randomizePoint: 'false', blindBits: '0', verifyEvery: '0', counter: 'false' };
  const switches = Object.entries(off).filter(
    ([name]) => target.label?.switches[name] !== undefined && !kept.includes(name),
  );
  const key = ownKey(curveOf(target).format);
  return (target.secondDevice as SecondDevice).open({ key, switches: Object.fromEntries(switches) });
}

/** A call of a second device that is set as this target is, with a stop at each of these functions. */
export async function debugLike(target: Target, ...functions: string[]): Promise<Debugged> {
  const { format } = curveOf(target);
  const key = ownKey(format);
  return debuggerOf(target)({ key, input: await format.publicKey(key), functions });
}

export function profileTraces(second: Target): AsyncGenerator<Trace, void> {
  const to = Math.min(MOST_PROFILE_TRACES, Math.ceil(PROFILE_SAMPLES / second.sampleCount));
  return tracesOf(second, { from: 0, to });
}
