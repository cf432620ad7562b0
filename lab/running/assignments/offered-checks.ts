// The attacks and tests from which a lecturer chooses, for a defence of their own C.
import type { DefenceCheck } from './own-tasks.ts';

export interface OfferedCheck extends DefenceCheck {
  name: string;
  summary: string;
  /** The lecturer's setting that it has a use for. */
  takes?: 'window' | 'goal';
}

const power = { options: {}, takes: 'window' } as const;

export const OFFERED_CHECKS: OfferedCheck[] = [
  {
    name: 'constant-time',
    title: 'Constant-time check',
    summary: 'No branch, address or time may depend on a secret.',
    analysis: 'constant-time',
    options: {},
  },
  {
    name: 'skips',
    title: 'Every single skip',
    summary: 'No skipped instruction may bring the goal about.',
    analysis: 'sweep',
    options: { kind: 'skip' },
    takes: 'goal',
  },
  {
    ...power,
    name: 'tvla',
    title: 'Leakage test of the input',
    summary: 'No value may follow the input.',
    analysis: 'tvla',
    traces: 4000,
  },
  {
    ...power,
    name: 'tvla-key',
    title: 'Leakage test of the key',
    summary: 'No value may follow the key.',
    analysis: 'tvla',
    options: { vary: 'key' },
    traces: 4000,
  },
  {
    ...power,
    name: 'tvla-distance',
    title: 'Leakage test of transitions',
    summary: 'Nor may the change from one value to the next follow the input.',
    analysis: 'tvla',
    model: 'distance',
    traces: 4000,
  },
  {
    ...power,
    name: 'cpa',
    title: 'CPA',
    summary: 'For the first round of AES.',
    analysis: 'cpa',
    traces: 2000,
  },
  {
    name: 'dfa',
    title: 'Differential fault analysis',
    summary: 'For all of AES.',
    analysis: 'dfa',
    options: {},
  },
  {
    name: 'timing',
    title: 'Timing attack',
    summary: 'For a check of an 8-digit PIN.',
    analysis: 'timing',
    options: {},
  },
];

/** Where the lecturer names none: any wrong result without an alarm. */
export const USUAL_GOAL = 'wrong';
