// The descriptor of the leakage game.
import { BN254 } from '../../../../../wasm/crypto/bn/curves.ts';
import { defineAnalysis } from '../../../../core/analysis.ts';
import { choice, wholeNumberOption } from '../../../../core/options.ts';
import { isPlayable, pointBits } from '../../firmware.ts';

export const STRATEGIES = ['bit-by-bit', 'two-calls', 'trace'] as const;

export const USUAL_LAMBDA = 16;

export const MOST_QUERIES = 1000;

export const analysis = defineAnalysis({
  name: 'game',
  title: 'Leakage game',
  summary: 'take λ chosen bits from each half of each call, as the proofs allow, and try to win with them',
  fits: isPlayable,
  active: true,
  takesNoTraces: true,
  traces: MOST_QUERIES,
  options: {
    lambda: wholeNumberOption(
      { least: 1, most: 1000, suggested: Array.from({ length: pointBits(BN254) }, (_, index) => index + 1) },
      `the bits that each half leaks in a call (default: ${USUAL_LAMBDA})`,
      { label: 'Bits in each leak (λ)', usual: String(USUAL_LAMBDA) },
    ),
    strategy: choice(
      STRATEGIES,
      `which bits to take, or a long and noisy trace (default: ${STRATEGIES[0]})`,
      {
        label: 'What the device leaks',
        words: {
          'bit-by-bit': 'the next λ bits of a share',
          'two-calls': 'one share, as it is made and used',
          trace: 'a long and noisy trace',
        },
      },
    ),
    bound: choice(
      ['length', 'entropy'],
      'whether λ bounds a leak’s length, or the min-entropy that it takes',
      {
        label: 'λ bounds',
        words: { length: 'the length of a leak', entropy: 'the min-entropy that it takes' },
      },
    ),
  },
});
