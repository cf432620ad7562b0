// Aims the faults that end X448's loop early.
import { itemAt } from '../../../common/arrays.ts';
import type { Target } from '../../core/target.ts';
import { debuggerOf } from '../../techniques/access.ts';
import { gapsOf } from '../../techniques/vectors.ts';
import { isAlwaysAdd } from '../curves/curve.ts';
import { ownKey } from '../curves/second-device.ts';
import { X448_FIRMWARE, X448_SCALARS } from './curve.ts';

/** For each step, the fault that makes it the last. The loop's index may be cleared anywhere in a step. */
export async function abortsOf(target: Target): Promise<string[]> {
  const name = isAlwaysAdd(target) ? 'always_add_step' : 'ladder_step';
  const input = X448_FIRMWARE.encode(X448_FIRMWARE.base);
  const { arrivals } = await debuggerOf(target)({ key: ownKey(X448_SCALARS), input, functions: [name] });
  const cycles = arrivals[name]?.map(({ cycle }) => cycle) ?? [];
  const half = Math.floor(itemAt(gapsOf(cycles), 0) / 2);
  return cycles.map((cycle) => `zero:bits_left@c:${cycle + half}`);
}
