// A PIN as a secret: eight digits, which the lock itself confirms by opening.
import { type Cryptosystem, NO_MARKS } from '../../core/cryptosystem.ts';
import type { GuessesStep } from '../../core/steps.ts';
import { markFound, markGuesses } from '../../techniques/marks.ts';
import type { GlitchStep, TimingStep } from './steps.ts';

export const PIN_LENGTH = 8;

/** The ASCII codes of 0 to 9. */
export const DIGITS = [...new TextEncoder().encode('0123456789')];

export const isAccepted = (output: Uint8Array): boolean => output[0] === 1;

export const describeAccepted = (pin: string): string => `The PIN is confirmed: the device accepted ${pin}.`;

/** The average rank of a digit that is no better than the other nine. */
const CHANCE_DIGIT_RANK = 5.5;

export const cryptosystem: Cryptosystem<GuessesStep | TimingStep | GlitchStep> = {
  mark(pin, step) {
    if (step.view === 'guesses') return markGuesses(pin, step);
    // A glitch opens the lock without learning a digit.
    if (step.view === 'glitch') return { ...NO_MARKS, targets: pin };
    return markFound(pin, step.key ?? new TextEncoder().encode(step.known), CHANCE_DIGIT_RANK);
  },
};
