// What an attack is given, and the shape of its code.
import type { Attack } from '../core/analysis.ts';
import type { Device } from '../core/device.ts';
import type { Chosen } from '../core/options.ts';
import type { Pace } from '../core/pace.ts';
import type { AttackStep } from '../core/steps.ts';
import type { Target } from '../core/target.ts';
import type { Statistics } from '../statistics/shared.ts';

/** The attacker's idea of the leak: that the power follows the bits set in a value, or those that it flips. */
export type Hypothesis = 'weight' | 'distance';

/** All that an attack is given. `Own` is the type of its descriptor. */
export interface AttackContext<Own extends Attack = Attack> {
  target: Target;
  statistics: Statistics;
  pace: Pace;
  /** Someone waits for the verdict, so an attack whose steps are dear takes fewer. */
  isHurried?: boolean;
  options: Chosen<Own['options']>;
  /** The hypothesis to assume unless an option says otherwise. An unknown device has none. */
  hypothesis?: Hypothesis;
  /** The user's own prediction, for an attack that takes one: 65,536 values, at input * 256 + guess. */
  prediction?: Float64Array;
  /** Our devices. The attacker may use any of them as a second device. */
  devices: Device[];
}

/** Each attack's run.ts exports one of these as `run`. */
export type AttackRun = (context: AttackContext) => AsyncGenerator<AttackStep, void>;
