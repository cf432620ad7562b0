import { formatCount } from '../../common/format.ts';
import { device, judgeAttack, lastFrame, no, outcomeOf, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { refreshFirst } from './writing.ts';

const PLAIN = device('mac/plain');
const SHARED = device('mac/shared');
const VERIFIER = device('mac/verifier');
const ROLLBACK = { analysis: 'pairing-cpa', options: { rollback: 'true' }, noise: 1, traces: 200 };

const TRICKS: Variants = {
  quiet: { noise: 0, traces: 100 },
  more: { traces: 500 },
  cut: ROLLBACK,
};

const TARGETS: Variants = {
  tagger: { analysis: 'pairing-cpa', traces: 70 },
  verifier: { analysis: 'verify-leak' },
};

const priceOf = ({ side, sides }: Results): number =>
  Number(((sides[1]?.cycles ?? 0) / (side.cycles ?? 1)).toFixed(1));

export const lesson: Lesson = {
  title: 'Split the key and refresh it',
  summary:
    'Keep the key as two moving shares, so that leaks cannot add up. Then find what the proof left out.',
  part: 'Leakage resilience',
  minutes: 35,
  sources: ['martin-2015', 'kiltz-2010', 'nguyen-2002'],
  steps: [
    step({
      id: 'adds-up',
      title: 'A little, again and again',
      task: {
        kind: 'number',
        prompt: 'Each call leaks 4 bits. How many calls does the whole key take? Use no more than you need.',
        unit: 'calls',
        least: 1,
        most: 255,
      },
      bench: (calls = 8) => ({
        devices: [PLAIN],
        analysis: 'game',
        options: { lambda: '4' },
        traces: calls,
      }),
      judge(calls, { side }) {
        const { traces, lambda, explanation } = lastFrame(side, 'game');
        if (traces * lambda < 255)
          return no(`${formatCount(traces * lambda)} bits leave some of the point’s 255 to luck.`);
        return calls > traces ? no(`That is enough, but ${traces} calls did it.`) : yes(explanation);
      },
      hints: ['A point is the 254 bits of x, and one for the sign of y.'],
      solution: 64,
      mistake: 16,
    }),
    step({
      id: 'shares',
      title: 'Two shares that move',
      prediction: {
        question: 'CPA will aim at the first share. What will it find?',
        options: ['That share, but not the key', 'Nothing at all', 'The key, with twice the traces'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run it. How many times as many cycles does a tag from two shares take?',
        unit: 'times',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: () => ({ devices: [PLAIN, SHARED], analysis: 'pairing-cpa', traces: 100 }),
      judge(times, results) {
        const price = priceOf(results);
        return Math.abs(times - price) <= 0.11
          ? yes(`${price} times, and the paper measured 1.9. ${outcomeOf(results).explanation}`)
          : no('Compare the modelled cycles under the two devices’ names.');
      },
      hints: ['The line under the second device’s name gives the ratio.'],
      solution: priceOf,
      mistake: 4,
    }),
    step({
      id: 'rollback',
      title: 'Hold the shares still',
      task: {
        kind: 'choice',
        prompt: 'The device is on your desk. Choose the way to its key.',
        options: {
          quiet: 'Use a perfect probe, with no noise at all',
          more: 'Take five times as many traces',
          cut: 'Cut the power in each call, just after the line that you measure',
        },
      },
      bench: (trick = '') => ({ devices: [SHARED], analysis: 'pairing-cpa', traces: 100, ...TRICKS[trick] }),
      judge: judgeAttack({
        quiet: 'Noise was never the obstacle: each trace is of another share.',
        more: 'Each further trace is of yet another share.',
      }),
      hints: ['When do the new shares replace the old ones?'],
      solution: 'cut',
      mistake: 'quiet',
    }),
    refreshFirst,
    step({
      id: 'verifier',
      title: 'The other end of the line',
      prediction: {
        question: 'Does a forger need the key?',
        options: ['Yes', 'No: one tag is enough'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'This time you may not cut the power. Choose what to measure.',
        options: {
          tagger: 'The device, while it tags',
          verifier: 'The verifier, while it refuses your tags',
        },
      },
      bench: (target = 'tagger') => ({
        devices: [SHARED],
        analysis: 'pairing-cpa',
        noise: 1,
        ...TARGETS[target],
      }),
      judge: judgeAttack({ tagger: 'This is the very attack that the proof rules out.' }),
      hints: ['How does the verifier know that your tag is wrong?'],
      solution: 'verifier',
      mistake: 'tagger',
    }),
    step({
      id: 'verifier-key',
      title: 'Who else has the key?',
      task: {
        kind: 'choice',
        prompt: 'Now you want to forge any message that you like. Choose the attack on the verifier.',
        options: {
          'verify-leak': 'CPA on the comparison of the two tags',
          'pairing-cpa': 'CPA on the pairing that makes the right tag',
        },
      },
      bench: (analysis = 'verify-leak') => ({ devices: [VERIFIER], analysis, noise: 1 }),
      judge(attack, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'point');
        if (attack === 'verify-leak')
          return no(
            `${explanation} That is one tag, and each further message would need as many traces again.`,
          );
        return confirmed ? yes(explanation) : unlucky(explanation);
      },
      hints: ['The verifier computes e(X, H(m)) with the whole key. Where have you seen that code?'],
      solution: 'pairing-cpa',
      mistake: 'verify-leak',
    }),
    step({
      id: 'shared-verifier',
      title: 'Shares at both ends',
      prediction: {
        question: 'The verifier gets refreshed shares too. What can it still lose?',
        options: ['The key, as before', 'The tag of one message', 'Nothing any more'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the attack that still forges a tag, without cutting the power.',
        options: {
          'pairing-cpa': 'CPA on the pairings that make the right tag',
          'verify-leak': 'CPA on the comparison of the two tags',
        },
      },
      bench: (analysis = 'pairing-cpa') => ({
        devices: [device('mac/shared-verifier')],
        analysis,
        noise: 1,
        ...(analysis === 'pairing-cpa' && { traces: 70 }),
      }),
      judge: judgeAttack({ 'pairing-cpa': 'Each trace is of another share now.' }),
      hints: ['Which value is the same in every call with the same message?'],
      solution: 'verify-leak',
      mistake: 'pairing-cpa',
    }),
  ],
};
