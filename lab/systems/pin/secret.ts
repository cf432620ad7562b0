// A PIN as a secret: eight digits, which the lock itself confirms by opening.
import { UserError } from '../../../common/errors.ts';
import { type Cryptosystem, NO_MARKS } from '../../core/cryptosystem.ts';
import type { GuessesStep } from '../../core/steps.ts';
import type { Session, Target } from '../../core/target.ts';
import { requireDevice } from '../../techniques/access.ts';
import { markFound, markGuesses } from '../../techniques/marks.ts';
import type { GlitchStep, TimingStep } from './steps.ts';

export const PIN_LENGTH = 8;

/** The ASCII codes of 0 to 9. */
export const DIGITS = [...new TextEncoder().encode('0123456789')];

/** The bytes that a lock takes for these digits. */
export const keysOf = (typed: string): Uint8Array => new TextEncoder().encode(typed);

export const isAccepted = (output: Uint8Array): boolean => output[0] === 1;

export const describeAccepted = (pin: string): string => `The PIN is confirmed: the device accepted ${pin}.`;

/** The lock, to type PINs at. `attack` is the name for the message, where the device is no such lock. */
export function openLock(target: Target, attack: string): Promise<Session> {
  const open = requireDevice(target.session);
  if (target.inputSize === PIN_LENGTH) return open();
  throw new UserError(
    `${attack} needs a device that takes ${PIN_LENGTH} digits, and this one takes ${target.inputSize} bytes.`,
  );
}

/** The average rank of a digit that is no better than the other nine. */
const CHANCE_DIGIT_RANK = 5.5;

export const cryptosystem: Cryptosystem<GuessesStep | TimingStep | GlitchStep> = {
  mark(pin, step) {
    if (step.view === 'guesses') return markGuesses(pin, step);
    // A glitch opens the lock without learning a digit.
    if (step.view === 'glitch') return { ...NO_MARKS, targets: pin };
    return markFound(pin, step.key ?? keysOf(step.known), CHANCE_DIGIT_RANK);
  },
};
