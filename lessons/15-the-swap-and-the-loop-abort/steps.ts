import { formatCount } from '../../common/format.ts';
import type { SuccessCurve } from '../../lab/running/success-rates.ts';
import { openScope, type Scope } from '../../lab/scope/scope.ts';
import { countKnown } from '../../lab/systems/curves/secret.ts';
import { device, lastFrame, no, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { flowCounter, maskedSwap, refusal } from './writing.ts';

const POINT = { randomizePoint: 'true' };
const BOTH = { ...POINT, blindBits: '256' };
const MASKED = { ...BOTH, maskedSwap: 'true' };
const FOUR = { ...MASKED, flowCounter: 'true' };
const UNBLINDED = { ...POINT, maskedSwap: 'true' };

const LOUD = 100;

const ladder = (switches: Record<string, string>): ReturnType<typeof device> =>
  device('x448/ladder', switches);

const ATTACKS: Variants = {
  cpa: { analysis: 'ladder-cpa', options: { correlate: 'within' }, traces: 1 },
  averaged: { options: { read: 'averaged' } },
  single: { options: { read: 'one-trace' }, traces: 1 },
  operands: { options: { read: 'operands' }, traces: 1 },
  chosen: { analysis: 'low-order' },
};

/** The first sample whose instruction leaves all ones in a register. */
async function maskSample(scope: Scope): Promise<number> {
  for (let position = 0; position < scope.sampleCount; position++) {
    const { before, after } = (await scope.sampleAt(position)).execution ?? {};
    if (
      after?.registers.some(
        (value, number) => value >>> 0 === 0xffffffff && before?.registers[number] !== value,
      )
    )
      return position;
  }
  throw new Error('The swap makes no mask of ones.');
}

const bitsKnown = ({ side }: Results): number => countKnown(lastFrame(side, 'scalar').bits);

const curvesOf = ({ side }: Results): SuccessCurve[] => lastFrame(side, 'success').curves;
const LEAST_NOISE = 1;
const safeNoise = (results: Results): number =>
  curvesOf(results).find(({ keyRate }) => keyRate[0] === 0)?.noise ?? LEAST_NOISE;

export const lesson: Lesson = {
  title: 'What remains: the swap and the loop abort',
  summary:
    'Break the device that passed its leakage test, with one trace, a glitch or a chosen input. Then mend it.',
  part: 'Curve448',
  minutes: 45,
  sources: ['bisheh-niasar-2022', 'rfc-7748', 'nascimento-2016', 'page-2006', 'yen-2005', 'genkin-2017'],
  steps: [
    step({
      id: 'mask',
      title: 'One bit, 32 times over',
      prediction: {
        question: 'Does a random point hide the swap’s mask?',
        options: ['Yes: every value in the loop is random', 'No: the mask comes from the scalar alone'],
        right: 1,
      },
      task: {
        kind: 'sample',
        prompt:
          'This swap exchanges its points. On the trace, click the sample in which its mask of 32 ones is made.',
      },
      bench: () => ({ devices: [ladder(POINT)], analysis: 'trace', noise: 0, window: 'leaky_swap' }),
      async judge(position, { job, side }) {
        const scope = await openScope(job, side.experiment);
        const wanted = await maskSample(scope);
        const { execution, value } = await scope.sampleAt(position);
        const instruction = `\`${execution?.instruction ?? 'nothing'}\``;
        if (position === wanted)
          return yes(
            `${instruction} turns a 1 into 32 ones, and the sample reads ${value}. For a 0 it would read ${value - 32}.`,
          );
        return no(
          position < wanted
            ? `That is ${instruction}, which still prepares the call. The mask comes a little later.`
            : `That is ${instruction}, and by then the mask is there already. It is made once, before the loop over the limbs.`,
        );
      },
      hints: [
        'Zoom in on the first 20 cycles.',
        'Look for the tallest sample there: its instruction computes `-bit`.',
      ],
      solution: async ({ job, side }) => maskSample(await openScope(job, side.experiment)),
      mistake: 0,
    }),
    step({
      id: 'one-trace',
      title: 'Both protections, broken',
      task: {
        kind: 'choice',
        prompt: 'Choose the attack that gets this device’s key.',
        options: {
          cpa: 'Predict the doubled point, as in CPA',
          averaged: 'Average many traces, and read their swaps',
          single: 'Take a single trace, and read its swaps',
        },
      },
      bench: (attack = 'cpa') => ({ devices: [ladder(BOTH)], analysis: 'swap', ...ATTACKS[attack] }),
      judge(attack, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'scalar');
        if (confirmed) return yes(explanation);
        return attack === 'single' ? unlucky(explanation) : no(explanation);
      },
      hints: [
        'A random point defeats predictions of the points. A blind defeats the use of several traces.',
        'Which attack needs neither?',
      ],
      solution: 'single',
      mistake: 'cpa',
    }),
    step({
      id: 'averaged',
      title: 'When one trace is too noisy',
      prediction: {
        question: 'What will the average of many blinded traces show?',
        options: ['None of the key’s bits', 'Some of the key’s bits', 'All of the key’s bits'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run it. How many of the key’s bits does the average give away?',
        unit: 'bits',
        least: 0,
        most: 448,
      },
      bench: () => ({
        devices: [ladder({ ...POINT, blindBits: '64' })],
        analysis: 'swap',
        options: { read: 'averaged' },
        noise: 18,
      }),
      judge(count, results) {
        const known = bitsKnown(results);
        const { traces } = lastFrame(results.side, 'scalar');
        if (Math.abs(count - known) <= 10)
          return yes(
            `${traces} traces gave ${known} bits, counting the three that clamping fixes. The other ${448 - known} stay hidden.`,
          );
        return no(
          count > known
            ? 'That is too many. Only the steps whose averages stand clear of 0 give bits; the rest are marked as in doubt.'
            : 'That is too few. Look at the stretch where the averages part into two bands, and at the count above the bits.',
        );
      },
      hints: ['The line above the bits counts those that have been read.'],
      solution: bitsKnown,
      mistake: 448,
    }),
    maskedSwap,
    step({
      id: 'operands',
      title: 'What goes in, and what comes out',
      prediction: {
        question:
          'No single sample of the masked swap tells the bit. Is a single trace now useless to the attacker?',
        options: [
          'Yes, however low the noise is',
          'Not if the noise is low enough',
          'No: the attack is as easy as before',
        ],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run it. What is the lowest noise on the chart at which the attack finds no whole key?',
        unit: 'leaked bits',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: () => ({
        devices: [ladder(MASKED)],
        analysis: 'success',
        traces: 1,
        options: { attack: 'swap', read: 'operands', runs: '2', noises: '1,2,3,4,6' },
      }),
      judge(noise, results) {
        const curve = curvesOf(results).find((each) => each.noise === noise);
        if (!curve) return no('The bench did not try that level. Take one of those on the chart’s axis.');
        if (safeNoise(results) <= LEAST_NOISE)
          return unlucky('With so few runs, the line for whole keys does not fall to 0 within the chart.');
        const fallen = Math.round(curve.runs * (curve.keyRate[0] ?? 0));
        if (noise === safeNoise(results))
          return yes(
            `At noise ${noise} no key was found in ${curve.runs} runs. Below it, one trace of a random input can still beat all three protections.`,
          );
        return no(
          fallen > 0
            ? `At noise ${noise}, ${fallen} of the ${curve.runs} keys were still found.`
            : 'No key is found at that noise, but a lower noise is also enough.',
        );
      },
      hints: ['Follow the line for whole keys to where it first reaches 0.'],
      solution: safeNoise,
      mistake: LEAST_NOISE,
    }),
    step({
      id: 'abort',
      title: 'Stop the loop early',
      task: {
        kind: 'number',
        prompt:
          'Each call gives eight more bits. How many calls does the whole key take? Use no more than you need.',
        unit: 'calls',
        least: 1,
        most: 1000,
      },
      bench: (calls = 4) => ({
        devices: [ladder(UNBLINDED)],
        analysis: 'loop-abort',
        traces: calls,
      }),
      judge(calls, { side }) {
        const { confirmed, traces, explanation } = lastFrame(side, 'scalar');
        if (!confirmed) return no(explanation);
        return calls > traces
          ? no(
              `That is enough, but the attack had the key with ${formatCount(calls - traces)} of them unused.`,
            )
          : yes(`${traces} faulted calls gave the key, without a single trace.`);
      },
      hints: ['The key has 448 bits. Divide that by the bits that one call gives.'],
      solution: 56,
      mistake: 10,
    }),
    flowCounter,
    step({
      id: 'low-order',
      title: 'Zero times anything',
      prediction: {
        question: 'A random point multiplies X and Z by a fresh λ. Does that hide every value of X − Z?',
        options: ['No: 0 stays 0', 'No: 1 stays 1', 'Yes, every value'],
        right: 0,
      },
      task: {
        kind: 'choice',
        prompt:
          'The device has all four protections, and the noise is 100. Choose the attack that gets its key.',
        options: {
          single: 'Send a random x, and read the masks of the swaps',
          operands: 'Send a random x, and compare the swaps’ operands',
          chosen: 'Send x = 1, and compare the mean power of whole steps',
        },
      },
      bench: (attack = 'single') => ({
        devices: [ladder(FOUR)],
        analysis: 'swap',
        noise: LOUD,
        ...ATTACKS[attack],
      }),
      judge(attack, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'scalar');
        if (confirmed) return yes(explanation);
        return attack === 'chosen'
          ? unlucky(explanation)
          : no(`${explanation} A swap is far too short to show through such noise.`);
      },
      hints: ['Noise averages out over many samples. Which leak lasts for hundreds of cycles?'],
      solution: 'chosen',
      mistake: 'single',
    }),
    refusal,
  ],
};
