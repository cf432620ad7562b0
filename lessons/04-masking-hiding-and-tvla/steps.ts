import { formatCount } from '../../common/format.ts';
import type { DeviceSide } from '../../lab/running/playback/comparison.ts';
import { describeTest, device, lastFrame, no, scoreOf, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { maskedLookUp, ownMasks } from './writing.ts';

const PLAIN = device('aes/plain');
const MASKED = device('aes/masked');
const SHUFFLED = device('aes/shuffled');
const MENDED = device('aes/masked', { masks: 'per-byte' });

const DEFENCES: Variants = {
  noise: { devices: [PLAIN], noise: 8 },
  masking: { devices: [PLAIN, MASKED] },
};

const tracesNeeded = (side?: DeviceSide): number | null =>
  lastFrame(side, 'success').curves[0]?.tracesNeeded ?? null;

function shufflingCost({ sides }: Results): number {
  const [plain, shuffled] = sides.map(tracesNeeded);
  return Math.round((shuffled ?? sides[1]?.experiment.traces ?? 1) / (plain ?? 1));
}

const leakingFunctions = ({ side }: Results): string[] => [
  ...new Set(lastFrame(side, 'tvla').culprits.flatMap((culprit) => culprit.function ?? [])),
];

const price = ({ sides: [plain, mended] }: Results): number =>
  Math.round((mended?.cycles ?? 0) / (plain?.cycles ?? 1));

export const lesson: Lesson = {
  title: 'Masking, hiding and TVLA',
  summary:
    'Protect AES in two ways, and test it for leaks. Mask an S-box, see it leak on another chip, and mend it.',
  part: 'First steps',
  minutes: 35,
  sources: ['chari-1999', 'herbst-2006', 'goodwill-2011', 'balasch-2014'],
  steps: [
    step({
      id: 'shuffling',
      title: 'Hiding: what does shuffling gain?',
      prediction: {
        question: 'Each byte is now handled at one of 16 moments. How many more traces will CPA need?',
        options: [
          'No number of traces will be enough',
          'About 16 times as many',
          'Far more than 16 times as many',
        ],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. How many times as many traces does the shuffled device need?',
        unit: 'times, roughly',
        least: 1,
        most: 100_000,
        fractions: true,
      },
      bench: () => ({
        devices: [PLAIN, SHUFFLED],
        analysis: 'success',
        options: { runs: '2' },
        noise: 1,
        traces: 25_000,
      }),
      judge(factor, results) {
        const cost = shufflingCost(results);
        const [plain, shuffled] = results.sides.map((side) =>
          formatCount(tracesNeeded(side) ?? side.experiment.traces),
        );
        if (factor > cost / 1.5 && factor < cost * 1.5)
          return yes(`${shuffled ?? ''} traces against ${plain ?? ''} is a factor of about ${cost}.`);
        return no(
          `${factor} times ${plain ?? ''} would be ${factor > cost ? 'far more' : 'far fewer'} than the shuffled device took. Compare the counts above the two charts.`,
        );
      },
      hints: [
        'Above each device’s chart, the bench says how many traces find 90% of the key bytes.',
        'Divide the shuffled device’s count by the plain one’s.',
      ],
      solution: shufflingCost,
      mistake: 16,
    }),
    step({
      id: 'masking',
      title: 'Masking: remove the signal',
      task: {
        kind: 'choice',
        prompt: 'Choose the protection against which CPA learns nothing from 10,000 traces.',
        options: {
          noise: 'Drown the signal in four times as much noise',
          masking: 'XOR the state with a new random byte each time',
        },
      },
      bench: (defence) => ({
        devices: [PLAIN],
        analysis: 'cpa',
        traces: 10_000,
        ...DEFENCES[defence ?? ''],
      }),
      judge(_defence, { side, sides }) {
        const control = scoreOf(side);
        const { broken, traces, meanRank } = scoreOf(sides.at(-1));
        if (broken)
          return no(
            `The key was confirmed at ${traces} traces. Noise lowers the peak, but the peak is still there.`,
          );
        if (!control.broken)
          return no(
            'The key is not confirmed yet, but reveal it: the true bytes are moving towards rank 1, and more traces will find them.',
          );
        return yes(
          `Under the weight model with noise 2, plain AES was broken with ${control.traces} traces. With the mask, the true bytes rank ${meanRank} on average after ${traces} traces. Pure chance gives 128, give or take 40.`,
        );
      },
      hints: ['Averaging removes noise, as in lesson 1. Which protection leaves CPA nothing to predict?'],
      solution: 'masking',
      mistake: 'noise',
    }),
    step({
      id: 'tvla',
      title: 'Test it without an attack',
      prediction: {
        question: 'Will the masked device pass if the window is the whole encryption?',
        options: ['Yes, as long as its masking is correct', 'No, even if its masking is correct'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the window that tests the masking fairly.',
        options: {
          aes_masked_encrypt: 'The whole encryption, from input to output',
          prepare_masking: '`prepare_masking`, which builds a table',
          masked_rounds: '`masked_rounds`, which runs the ten rounds',
        },
      },
      bench: (window = 'aes_masked_encrypt') => ({ devices: [MASKED], analysis: 'tvla', window }),
      judge(window, results) {
        const { leaks } = lastFrame(results.side, 'tvla');
        const found = describeTest(results.side);
        if (window === 'aes_masked_encrypt')
          return no(
            `${found} But see where: \`${leakingFunctions(results).join('` and `')}\`, which handle the input and the output without a mask. The attacker knows those anyway.`,
          );
        if (window === 'prepare_masking')
          return no(
            `${found} But this code never touches the input or the key, so it could not have failed.`,
          );
        return leaks ? unlucky(found) : yes(found);
      },
      hints: [
        'Run the test on the whole encryption, and read which functions leak.',
        'The window should hold all that the mask protects, and nothing else.',
      ],
      solution: 'masked_rounds',
      mistake: 'aes_masked_encrypt',
    }),
    maskedLookUp,
    step({
      id: 'transitions',
      title: 'The same code on another chip',
      prediction: {
        question: 'Will the same masked code pass the test on this chip?',
        options: ['Yes: every value is still random', 'No: the flips may not be random'],
        right: 1,
      },
      task: {
        kind: 'text',
        prompt: 'Press Run, and name a function that leaks.',
        pattern: /^\w+$/,
        form: 'a function’s name',
      },
      bench: () => ({ devices: [MASKED], analysis: 'tvla', model: 'distance' }),
      judge(name, results) {
        const culprit = lastFrame(results.side, 'tvla').culprits.find((each) => each.function === name);
        if (culprit)
          return yes(
            `There, \`${culprit.instruction}\` reaches a |t| of ${Math.abs(culprit.value).toFixed(0)}.`,
          );
        return no(
          `No sample of a function called \`${name}\` goes beyond the limit. The table below the chart lists the functions that do.`,
        );
      },
      hints: ['The table below the chart names the instructions behind the peaks.'],
      solution: (results) => leakingFunctions(results)[0] ?? '',
      mistake: 'prepare_masking',
    }),
    ownMasks,
    step({
      id: 'price',
      title: 'The price',
      task: {
        kind: 'number',
        prompt: 'Press Run. How many times as many cycles as plain AES does the mended device take?',
        unit: 'times, roughly',
        least: 0,
        most: 1000,
        fractions: true,
      },
      bench: () => ({ devices: [PLAIN, MENDED], analysis: 'tvla', model: 'bench' }),
      judge(factor, results) {
        const [plain, mended] = results.sides;
        const cycles = `${formatCount(mended?.cycles ?? 0)} modelled cycles against ${formatCount(plain?.cycles ?? 0)}`;
        if (Math.abs(factor - price(results)) > 1)
          return no('That is not what the devices report. Each gives its modelled cycles under its name.');
        if (lastFrame(mended, 'tvla').leaks) return unlucky(describeTest(mended));
        return yes(
          `It takes ${cycles}. For that, the greatest |t| falls from ${lastFrame(plain, 'tvla').maxT.toFixed(0)} to ${lastFrame(mended, 'tvla').maxT.toFixed(1)}.`,
        );
      },
      hints: ['Each device’s cycles stand under its name. Divide the masked device’s by the plain one’s.'],
      solution: price,
      mistake: 1,
    }),
  ],
};
