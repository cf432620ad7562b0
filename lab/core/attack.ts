import { UserError } from '../../common/errors.ts';
import { findNamed } from '../../common/named.ts';
import type { Statistics } from '../statistics/shared.ts';
import { withRemarks } from '../techniques/remarks.ts';
import type { Device, Part } from './device.ts';
import type { Pace } from './pace.ts';
import type { AnyStep } from './steps.ts';
import type { Target } from './target.ts';

/** Where an attack stands after some traces. */
export interface AttackStep {
  traces: number;
  /** Its best answer. */
  key: Uint8Array | null;
  /** True only if the key was checked against public data. */
  confirmed: boolean;
  /** There was nothing to check it against, so it may be right or wrong. */
  isUnchecked?: boolean;
  /** Whether it reached its aim, where that is not a key. */
  success?: boolean;
  /** What was found, or why nothing was. */
  explanation: string;
  /** The evidence as a table, such as a row for each key byte. */
  findings: Record<string, string | number | boolean>[];
  /** The owner's message, decrypted with the key, if one was intercepted. */
  message: Uint8Array | null;
}

export interface AttackContext {
  target: Target;
  statistics: Statistics;
  pace: Pace;
  /** Those that were given, each one of the attack's listed values. */
  options: Partial<Record<string, string>>;
  /** The user's own prediction, for an attack that takes one: 65,536 values, at input * 256 + guess. */
  prediction?: Float64Array;
}

/** Each file in attacks/ exports one of these. */
export interface Attack<Step extends AnyStep = AnyStep> {
  name: string;
  title: string;
  summary: string;
  /** Whether it makes sense on this device. It may still fail there. */
  fits(device: Device): boolean;
  /** What it takes a file that names no device for, if not the first that it fits. */
  expects?: string;
  /** Whether it chooses the inputs, and so needs a device rather than a file. */
  active?: boolean;
  takesPrediction?: boolean;
  /** It measures in its own way, so a trace of the target's window would only mislead. */
  takesNoTraces?: boolean;
  /** The window, and the most traces, that it takes from a device unless told. No part is the whole call. */
  part?: Part;
  traces: number;
  options: Record<string, { values: string[]; help: string }>;
  run(context: AttackContext): AsyncGenerator<Step, void>;
}

const descriptors = import.meta.glob<Attack>('../systems/*/attacks/*/run.ts', {
  eager: true,
  import: 'attack',
});

export const ATTACKS = Object.values(descriptors).map(withRemarks);

export function findAttack(name: string): Attack {
  return findNamed(ATTACKS, name, 'attack');
}

export function checkOptions(
  attack: Pick<Attack, 'name' | 'options'>,
  options: Record<string, string>,
): void {
  for (const [name, value] of Object.entries(options)) {
    const values = attack.options[name]?.values;
    if (!values) throw new UserError(`${attack.name} has no option "${name}".`);
    if (!values.includes(value))
      throw new UserError(`The ${name} must be one of ${values.join(', ')}, not "${value}".`);
  }
}
