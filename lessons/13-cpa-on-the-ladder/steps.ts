import { formatCount } from '../../common/format.ts';
import { countKnown } from '../../lab/systems/curves/secret.ts';
import {
  agreement,
  callsIn,
  device,
  firstCall,
  lastFrame,
  lengthOf,
  no,
  unlucky,
  type Variants,
  yes,
} from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import { BITS_GUESSED, contests, STEP_CYCLES } from './scripts.ts';

const LADDER = device('x448/ladder');
const CPA = { devices: [LADDER], analysis: 'ladder-cpa' };
const WITHIN = { options: { correlate: 'within' }, traces: 1 };

/** Some 50 steps of the loop. */
const OPENING = '0:300000';

/** A gap between two correlations that chance does not make. */
const CLEAR_WIN = 0.25;

const NOISY = { noise: 16, most: 100, enough: 50 };

const WINDOWS: Variants = {
  opening: { window: OPENING },
  ending: { window: '2300000:2600000' },
  loop: { window: 'ladder_loop' },
};

const TACTICS: Variants = {
  more: { traces: 1000 },
  quiet: { noise: 0 },
  within: WITHIN,
};

const DEFENCES = {
  blind: device('x448/ladder', { blindBits: '256' }),
  dummies: device('x448/always-add'),
  point: device('x448/ladder', { randomizePoint: 'true' }),
};

/** The bit that won each contest so far, from the top. */
function bitsRead({ side }: Results): string {
  return Array.from(lastFrame(side, 'scalar').bits.slice(-8)).reverse().join('');
}

export const lesson: Lesson = {
  title: 'CPA on the ladder',
  summary: 'The ladder does the same work for every bit. Take its 448-bit key anyway, two guesses at a time.',
  part: 'Curve448',
  minutes: 30,
  sources: ['montgomery-1987', 'rfc-7748', 'coron-1999', 'clavier-2010', 'bisheh-niasar-2022'],
  steps: [
    step({
      id: 'shape',
      title: 'Every step alike',
      prediction: {
        question: 'How will the step for a key bit of 1 differ from the step for a 0?',
        options: [
          'It will take more cycles',
          'Its operations will come in another order',
          'Only the numbers in it will differ',
        ],
        right: 2,
      },
      task: { kind: 'range', prompt: 'On the trace, mark one whole call of `ladder_step`.' },
      bench: () => ({ devices: [LADDER], analysis: 'trace', noise: 0.5, window: '0:26000' }),
      scope: { details: false },
      async judge(mark, results) {
        const calls = await callsIn(results);
        const length = lengthOf(firstCall(calls, 'ladder_step'));
        const steps = calls.filter((call) => call.name === 'ladder_step' && lengthOf(call) === length);
        if (steps.some((each) => agreement(mark, each) >= 0.7))
          return yes(
            `It takes ${formatCount(length)} modelled cycles. All ${steps.length} whole steps in this trace take exactly that, whatever their bits.`,
          );
        if (lengthOf(mark) < 0.7 * length)
          return no(
            'That is only a part of a step. A step holds nine multiplications and squarings, and the additions between them.',
          );
        return no(
          lengthOf(mark) > length / 0.7
            ? 'That takes in more than one step. Find where the pattern first starts again.'
            : 'That is about as long as a step, but it covers parts of two steps. Start where `ladder_step` does in the ribbon.',
        );
      },
      hints: [
        'The ribbon above the trace names the functions that are running.',
        'A step lies between two short calls of `leaky_swap`.',
      ],
      solution: async (results) => firstCall(await callsIn(results), 'ladder_step'),
      mistake: { from: 1000, to: 1500 },
    }),
    step({
      id: 'target',
      title: 'Predict one key bit',
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: `Finish \`predict\`, so that the right guess wins each contest. That gives the key’s first ${BITS_GUESSED} bits.`,
        start: contests.start,
      },
      bench: (script) => ({
        devices: [LADDER],
        noise: 1,
        window: `0:${BITS_GUESSED * STEP_CYCLES}`,
        traces: 60,
        ...scripted(script, ['glitch']),
      }),
      judge: judgeScript({
        form: 'bits',
        parts: BITS_GUESSED,
        praise: ({ answer, traces }) =>
          `From ${traces} traces, the right guess won all ${answer.given - 1} contests.`,
        advise({ charts, answer: { parts, truth } }) {
          const [zero = 0, one = 0] = charts[0]?.series.map(({ values }) => values[1]) ?? [];
          if (zero === one)
            return 'Both guesses get the same score, so the prediction must depend on `guess`.';
          const [first = 0, second = 0] = charts[0]?.series.map(({ values }) => values[0]) ?? [];
          if (parts[1] !== truth[1] && Math.abs(first - second) > CLEAR_WIN)
            return 'The first contest had a clear winner, but the wrong one. A 0 doubles `low`, and a 1 doubles `high`.';
          return 'Predict a number that the device computes for one guess alone. It computes `X + Z` of both points, but squares that sum only for the point that it doubles.';
        },
      }),
      hints: [
        'Choose the point first: `const point = guess === 0 ? low : high`.',
        'The doubling begins with the square of that point’s `X + Z`. Write a square as `a * a`, or as `a ** 2n`.',
      ],
      solution: contests.solution,
      mistake: contests.mistake,
    }),
    step({
      id: 'bits',
      title: 'Two guesses at a time',
      prediction: {
        question:
          'The right guess will score nearly 1. The wrong guess doubles the neighbouring point. How well will it fit?',
        options: ['Nearly as well: close to 1', 'Not at all: close to 0', 'The other way: close to −1'],
        right: 1,
      },
      task: {
        kind: 'text',
        prompt: 'Press Step until eight bits are known. What are the key’s top eight bits, from the highest?',
        pattern: /^[01]{8}$/,
        form: 'eight bits, such as 10110010',
      },
      bench: () => ({ ...CPA, window: OPENING }),
      judge(bits, results) {
        const read = bitsRead(results);
        const { y, classes } = lastFrame(results.side, 'scalar').evidence[0] ?? {};
        const [winners = [], losers = []] = [0, 1].map((kind) =>
          [...(y ?? [])].filter((_, at) => classes?.[at] === kind),
        );
        if (bits === read)
          return yes(
            `Over ${winners.length} bits, no winner correlates below ${Math.min(...winners).toFixed(2)}, and no loser above ${Math.max(...losers).toFixed(2)}.`,
          );
        const place = Array.from(read).findIndex((bit, index) => bit !== bits[index]) + 1;
        return no(
          `Your bit number ${place} is not the one that won there. Read the first group of eight above the charts, from left to right.`,
        );
      },
      hints: [
        'Each press of Step decides more bits, and shows them above the charts.',
        'Clamping makes the top bit a 1.',
      ],
      solution: bitsRead,
      mistake: '00000000',
    }),
    step({
      id: 'window',
      title: 'The whole key',
      task: {
        kind: 'choice',
        prompt: 'Choose what to record, to get all 448 bits.',
        options: {
          opening: 'The first 50 steps, like one round of AES',
          ending: 'The last 50 steps, which depend on the whole key',
          loop: 'All 448 steps, from the first bit to the last',
        },
      },
      bench: (window = 'opening') => ({ ...CPA, ...WINDOWS[window] }),
      judge(window, { side }) {
        const { confirmed, traces, bits, explanation } = lastFrame(side, 'scalar');
        if (confirmed)
          return yes(
            `All ${bits.length} bits came from ${traces} traces, and they give the device’s public key.`,
          );
        if (window === 'loop') return unlucky(explanation);
        return no(
          window === 'opening'
            ? `That gives ${countKnown(bits)} bits. AES uses its whole key in every round, but a ladder uses each bit in one step only.`
            : 'That gives no bit beyond the three that clamping fixes. The points in those steps depend on some 400 earlier bits, so neither guess can be computed.',
        );
      },
      hints: ['Which steps use bit 200?', 'What must you know already, to predict that step?'],
      solution: 'loop',
      mistake: 'ending',
    }),
    step({
      id: 'noise',
      title: 'One wrong bit',
      prediction: {
        question: 'The noise makes one wrong guess win. What happens in the contests after that?',
        options: [
          'The right guess goes on winning',
          'Soon both guesses score about 0 every time',
          'The wrong guess wins from then on',
        ],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt:
          'Run it with 3 traces, and watch the attack get lost. Then allow enough traces to get the whole key.',
        unit: 'traces',
        least: 3,
        most: NOISY.most,
      },
      bench: (traces = 3) => ({ ...CPA, noise: NOISY.noise, traces }),
      judge(allowed, { side }) {
        const { confirmed, traces, explanation } = lastFrame(side, 'scalar');
        if (confirmed)
          return yes(`With ${traces} traces, the right guess won every time, and the key was confirmed.`);
        return allowed > NOISY.enough
          ? unlucky(explanation)
          : no(`${explanation} It takes more than ${traces} traces.`);
      },
      hints: [
        'The attack must win 445 times in a row, so each contest needs a wide margin.',
        'Try 50 traces, or more.',
      ],
      solution: NOISY.most,
      mistake: 3,
    }),
    step({
      id: 'blinded',
      title: 'A new scalar in every call',
      task: {
        kind: 'choice',
        prompt: 'Press Run, and see the old attack fail. Then choose the change that beats the blind.',
        options: {
          more: 'Allow 1,000 traces, so that the blinds average out',
          quiet: 'Use a perfect probe, which has no noise',
          within: 'Use one trace, and correlate over each step’s 28 limbs',
        },
      },
      bench: (tactic = '') => ({
        ...CPA,
        devices: [device('x448/ladder', { blindBits: '64' })],
        ...TACTICS[tactic],
      }),
      judge(tactic, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'scalar');
        if (confirmed) return yes(`One trace gave the blinded scalar. ${explanation}`);
        if (tactic === 'within') return unlucky(explanation);
        return no(
          `${explanation} ${tactic === 'more' ? 'More traces would only bring more scalars, so the attack gave up.' : 'The trouble is not noise: each trace has a different scalar.'}`,
        );
      },
      hints: [
        'Two traces have different scalars, so they cannot be combined. How many scalars does one trace have?',
      ],
      solution: 'within',
      mistake: 'more',
    }),
    step({
      id: 'defend',
      title: 'Leave nothing to predict',
      task: {
        kind: 'choice',
        prompt: 'Choose the protection that stops CPA within one trace.',
        options: {
          blind: 'A longer blind, with 256 random bits in each call',
          dummies: 'Double-and-always-add, in place of the ladder',
          point: 'A random fraction for the input point',
        },
      },
      bench: (defence) => ({
        ...CPA,
        devices: [
          LADDER,
          ...Object.entries(DEFENCES).flatMap(([name, each]) => (name === defence ? [each] : [])),
        ],
        ...WITHIN,
      }),
      judge(defence, { side, sides: [, defended] }) {
        const { confirmed, explanation } = lastFrame(defended, 'scalar');
        const price = `${(100 * ((defended?.cycles ?? 0) / (side.cycles ?? 1) - 1)).toFixed(0)}% more modelled cycles`;
        if (defence === 'point' && !confirmed) return yes(`${explanation} That costs ${price}.`);
        return no(
          `It costs ${price}, and ${confirmed ? 'the key still fell to one trace' : 'only the noise saved it'}. ${defence === 'blind' ? 'A longer scalar just means more contests, each as easy as before.' : 'Its points still follow from the input and the bits so far.'}`,
        );
      },
      hints: [
        'The attack computes the device’s numbers from the input and the bits so far.',
        'Which choice puts something else into those numbers?',
      ],
      solution: 'point',
      mistake: 'blind',
    }),
  ],
};
