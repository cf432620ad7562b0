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
    'Keep the key as two moving shares, so that leaks cannot add up. Then find what the proof leaves out.',
  part: 'Leakage resilience',
  minutes: 35,
  sources: ['martin-2015', 'kiltz-2010', 'nguyen-2002'],
  steps: [
    step({
      id: 'adds-up',
      title: 'Small leaks add up',
      task: {
        kind: 'number',
        prompt: 'Each call leaks 4 bits. What is the least number of calls that leaks the whole key?',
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
          return no(`${formatCount(traces * lambda)} bits are not enough: the key has 255.`);
        return calls > traces ? no(`That works, but ${traces} calls were already enough.`) : yes(explanation);
      },
      hints: ['The key has 254 + 1 = 255 bits. Divide by 4, and round up.'],
      solution: 64,
      mistake: 16,
    }),
    step({
      id: 'shares',
      title: 'Two shares that move',
      prediction: {
        question: 'CPA measures the first half of each call. What will it find on the new device?',
        options: [
          'The first share, but not the key',
          'Neither a share nor the key',
          'The key, with twice the traces',
        ],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run the bench. Divide the new device’s cycles by the old device’s. What do you get?',
        unit: 'times',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: () => ({ devices: [PLAIN, SHARED], analysis: 'pairing-cpa', traces: 100 }),
      judge(times, results) {
        const price = priceOf(results);
        return Math.abs(times - price) <= 0.11
          ? yes(
              `A tag takes ${price} times as long. The paper measured 1.9. ${outcomeOf(results).explanation}`,
            )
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
        prompt: 'The device is on your desk. Choose the attack that finds its key.',
        options: {
          quiet: 'Use a perfect probe, so that the traces have no noise',
          more: 'Take five times as many traces, so that more leaks add up',
          cut: 'Cut the power in each call, just after you measure',
        },
      },
      bench: (trick = '') => ({ devices: [SHARED], analysis: 'pairing-cpa', traces: 100, ...TRICKS[trick] }),
      judge: judgeAttack({
        quiet: 'Noise was never the problem. Each trace shows a different share.',
        more: 'More traces do not help, because each one shows a different share.',
      }),
      hints: ['When do the new shares replace the old ones?'],
      solution: 'cut',
      mistake: 'quiet',
    }),
    refreshFirst,
    step({
      id: 'verifier',
      title: 'Fool the verifier',
      prediction: {
        question: 'To have that one message accepted, must you find the key?',
        options: ['Yes: only the key gives a tag', 'No: the right tag itself may leak'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'This time you may not cut the power. Choose what to measure.',
        options: {
          tagger: 'The device with shares, while it makes tags',
          verifier: 'The verifier, while it refuses your tags',
        },
      },
      bench: (target = 'tagger') => ({
        devices: [SHARED],
        analysis: 'pairing-cpa',
        noise: 1,
        ...TARGETS[target],
      }),
      judge: judgeAttack({ tagger: 'The refresh stops this attack: each trace shows a different share.' }),
      hints: ['How does the verifier know that your tag is wrong?'],
      solution: 'verifier',
      mistake: 'tagger',
    }),
    step({
      id: 'verifier-key',
      title: 'Who else has the key?',
      task: {
        kind: 'choice',
        prompt: 'Choose the attack on the verifier that lets you forge a tag for any message.',
        options: {
          'verify-leak': 'CPA on the comparison of the right and offered tags',
          'pairing-cpa': 'CPA on the pairing that makes the right tag',
        },
      },
      bench: (analysis = 'verify-leak') => ({ devices: [VERIFIER], analysis, noise: 1 }),
      judge(attack, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'point');
        if (attack === 'verify-leak')
          return no(
            `${explanation} But that is only one tag. Each further message would need as many traces again.`,
          );
        return confirmed ? yes(explanation) : unlucky(explanation);
      },
      hints: [
        'The verifier computes the pairing with the whole key. Which attack broke that code in lesson 16?',
      ],
      solution: 'pairing-cpa',
      mistake: 'verify-leak',
    }),
    step({
      id: 'shared-verifier',
      title: 'Shares at both ends',
      prediction: {
        question: 'What can an attacker still get from this verifier?',
        options: ['The whole key, just as before', 'The tag of one message', 'Nothing of any use'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the attack that still forges a tag, without cutting the power.',
        options: {
          'pairing-cpa': 'CPA on the two pairings',
          'verify-leak': 'CPA on the comparison of the right and offered tags',
        },
      },
      bench: (analysis = 'pairing-cpa') => ({
        devices: [device('mac/shared-verifier')],
        analysis,
        noise: 1,
        ...(analysis === 'pairing-cpa' && { traces: 70 }),
      }),
      judge: judgeAttack({ 'pairing-cpa': 'Each trace now shows a different share.' }),
      hints: ['Which value is the same in every call with the same message?'],
      solution: 'verify-leak',
      mistake: 'pairing-cpa',
    }),
  ],
};
