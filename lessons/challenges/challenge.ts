// A challenge is a victim, a budget and an aim. docs/guides/teaching.md has the rules.
import type { Budget } from '../../lab/victim/budget.ts';
import type { Setup } from '../../lab/core/setup.ts';
import type { Flaw } from '../../lab/systems/otp/memories.ts';

export const GRADES = ['easy', 'medium', 'hard'] as const;

export interface Challenge {
  /** Names it in links and in saved progress, so it never changes. */
  name: string;
  title: string;
  /** The part of the course. */
  part: string;
  grade: (typeof GRADES)[number];
  /** What the attacker knows. It names no attack. */
  story: string;
  /** Without one, the aim is a confirmed key. With one, an attack's own success will do as well. */
  lesserAim?: string;
  device: Setup['devices'][number];
  /** What the student cannot change. Without a `window`, that is theirs to choose. */
  conditions: Partial<Pick<Setup, 'model' | 'noise' | 'jitter' | 'window' | 'faultJitter' | 'faultSuccess'>>;
  /** Of a token's memories. They are otherwise sound, whatever an attack would like to assume. */
  flaw?: Flaw;
  budget: Budget;
}

/** All that the student decides. */
export type Plan = Pick<Setup, 'analysis'> &
  Partial<Pick<Setup, 'options' | 'window' | 'prepare' | 'prediction'>>;
