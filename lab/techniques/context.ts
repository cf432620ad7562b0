import type { Attack } from '../core/analysis.ts';
import type { Device } from '../core/device.ts';
import type { Chosen } from '../core/options.ts';
import type { Pace } from '../core/pace.ts';
import type { AttackStep } from '../core/steps.ts';
import type { Target } from '../core/target.ts';
import type { Statistics } from '../statistics/shared.ts';

/** That the power follows the bits set in a value, or the bits that flip when it replaces another. */
export type Hypothesis = 'weight' | 'distance';

/** All that an attack is given. `Own` is the type of its descriptor. */
export interface AttackContext<Own extends Attack = Attack> {
  target: Target;
  statistics: Statistics;
  pace: Pace;
  options: Chosen<Own['options']>;
  /** What its caller would have it assume unless an option says otherwise. Nothing, for an unknown device. */
  hypothesis?: Hypothesis;
  /** The user's own prediction, for an attack that takes one: 65,536 values, at input * 256 + guess. */
  prediction?: Float64Array;
  /** Our devices. The attacker may use any of them as a second device. */
  devices: Device[];
}

/** Each attack's run.ts exports one of these as `run`. */
export type AttackRun = (context: AttackContext) => AsyncGenerator<AttackStep, void>;
