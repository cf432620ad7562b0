// The twin: a second device without randomisation, on which an attacker learns where a loop's steps lie.
import { shake256 } from '@noble/hashes/sha3.js';
import { stopsOf } from '../../core/second-device.ts';
import type { SecondDevice, Target } from '../../core/target.ts';
import { debuggerOf } from '../../techniques/second-device.ts';
import { type Trace, tracesOf } from '../../techniques/segments.ts';
import type { ScalarFormat } from './curve.ts';
import { fromKey, toKey } from './secret.ts';

/** A twin gives about this many samples to learn from, in at most this many traces. */
const TWIN_SAMPLES = 20e6;

const MOST_TWIN_TRACES = 4;

export function ownScalar(format: ScalarFormat): bigint {
  const bytes = shake256(new TextEncoder().encode('the attacker’s key'), { dkLen: format.size });
  return (fromKey(format, bytes) & ~format.zeros) | format.ones;
}

/**
 * The twin has no randomisation and takes one time, so the attacker knows all that it does, and when.
 * `kept` are switches to leave as they are.
 */
export async function openTwin(target: Target, format: ScalarFormat, kept: string[] = []): Promise<Target> {
  const key = toKey(format, ownScalar(format));
  const off = { randomizePoint: 'false', blindBits: '0', verifyEvery: '0', counter: 'false' };
  const switches = Object.entries(off).filter(
    ([name]) => target.label?.switches[name] !== undefined && !kept.includes(name),
  );
  return (target.secondDevice as SecondDevice).open({ key, switches: Object.fromEntries(switches) });
}

/** For each function, the samples of the target's traces at which it begins. They may lie outside the traces. */
export async function arrivalsOf(
  target: Target,
  format: ScalarFormat,
  functions: string[],
): Promise<number[][]> {
  const key = toKey(format, ownScalar(format));
  const debugged = await debuggerOf(target)({ key, input: await format.publicKey(key), functions });
  return functions.map((name) => stopsOf(debugged, name));
}

export function twinTraces(twin: Target): AsyncGenerator<Trace, void> {
  return tracesOf(twin, {
    from: 0,
    to: Math.min(MOST_TWIN_TRACES, Math.ceil(TWIN_SAMPLES / twin.sampleCount)),
  });
}
