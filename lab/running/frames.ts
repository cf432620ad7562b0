// What the analyses yield. A page draws each frame by its `view`.
import type { Marks } from '../core/cryptosystem.ts';
import type { GuessesStep, PointStep, ScalarStep } from '../core/steps.ts';
import type { Place } from '../scope/track.ts';
import type { DfaStep } from '../systems/aes/steps.ts';
import type { GlitchStep, TimingStep } from '../systems/pin/steps.ts';

/** The true key, and how the step did on its parts. Traces from a file have an empty key. */
export type Revealed = Marks & { key: Uint8Array };

export type AnyStep = GuessesStep | TimingStep | ScalarStep | PointStep | GlitchStep | DfaStep;

/** The truth, and the instruction behind each part's peak, are added after the attack has taken its step. */
export type AttackFrame = AnyStep & { truth: Revealed; places: (Place | null)[] };
