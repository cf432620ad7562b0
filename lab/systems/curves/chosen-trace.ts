// One trace of a scalar multiplication's whole loop, for an input that the attacker chooses.
import { lastOf } from '../../core/pace.ts';
import type { Debugged } from '../../core/second-device.ts';
import type { Target } from '../../core/target.ts';
import { debuggerOf, requireSession } from '../../techniques/access.ts';
import type { Trace } from '../../techniques/segments.ts';
import { curveOf } from './curve.ts';
import { ownKey } from './second-device.ts';

function loopOf({ label }: Target): string {
  return label?.device.windows?.(label.switches).core ?? '';
}

/** It has no samples if the device never entered its loop. */
export async function traceOfLoop(target: Target, input: Uint8Array): Promise<Trace> {
  const session = await requireSession(target);
  const samples = await lastOf(session.interrupt([{ input, window: loopOf(target) }]));
  return { samples, scale: target.scale, input, output: new Uint8Array() };
}

/** Where a function begins in such a trace. The attacker needs only the firmware for this, and measures nothing. */
export function rehearseLoop(target: Target, input: Uint8Array, name: string): Promise<Debugged> {
  const key = ownKey(curveOf(target).format);
  return debuggerOf(target)({ key, input, window: loopOf(target), isWithinWindow: true, functions: [name] });
}
