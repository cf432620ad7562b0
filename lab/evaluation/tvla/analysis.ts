import { defineAnalysis } from '../../core/analysis.ts';
import { takesInput } from '../../core/experiment.ts';
import { choice } from '../../core/options.ts';

/** What the random group draws afresh for each trace. */
const VARIED = ['input', 'key'] as const;

export type Varied = (typeof VARIED)[number];

export const leakageTest = defineAnalysis({
  name: 'tvla',
  title: 'Leakage test (TVLA)',
  summary: 'ask whether traces of one fixed input, or key, differ from those of random ones',
  fits: takesInput,
  fitsAnyCode: true,
  takesInput: true,
  part: 'core',
  traces: 2000,
  options: {
    order: choice([1, 2], 'compare means; or variances, and pairs of samples (default: 1)', {
      label: 'What it compares',
      words: { 1: 'means (first order)', 2: 'variances and pairs (second order)' },
    }),
    vary: choice(VARIED, 'what the random group draws afresh (default: input)', {
      label: 'What is fixed or random',
      words: { input: 'the input', key: 'the key' },
    }),
    sets: choice(
      [1, 2],
      'with 2, halve the traces, and count only what crosses in both halves (default: 1)',
      { label: 'A leak must show in', words: { 1: 'the traces as a whole', 2: 'each half of the traces' } },
    ),
  },
  inputs: ({ vary }) => (vary === 'key' ? 'fixed-vs-random-key' : 'fixed-vs-random'),
});
