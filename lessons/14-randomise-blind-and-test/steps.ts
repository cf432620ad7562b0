import { formatCount } from '../../common/format.ts';
import type { StageResult } from '../../lab/evaluation/tvla/stages.ts';
import type { DeviceSide } from '../../lab/running/playback/comparison.ts';
import { positionsOf } from '../../lab/statistics/thinning.ts';
import { stepCount } from '../../wasm/crypto/x448/x448.ts';
import { describeTest, device, lastFrame, no, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { randomPoint } from './writing.ts';

const LADDER = 'x448/ladder';
const PLAIN = device(LADDER);
const RANDOMISED = device(LADDER, { randomizePoint: 'true' });
const SHORT_BLIND = device(LADDER, { randomizePoint: 'true', blindBits: '64' });
const LONG_BLIND = device(LADDER, { randomizePoint: 'true', blindBits: '256' });

const MENDS: Variants = {
  noise: { noise: 4 },
  'always-add': { devices: [device('x448/always-add', SHORT_BLIND.switches)] },
  longer: { devices: [LONG_BLIND] },
};

/** Both lie well inside the loop. The second is some steps past the 64th, on either variant. */
const EARLY_STEPS = '300000:700000';
const LATER_STEPS = '900000:950000';
const WHOLE_CALL = '0:';
const LOOP = 'ladder_loop';

const testOf = (side?: DeviceSide): ReturnType<typeof lastFrame<'tvla'>> => lastFrame(side, 'tvla');

const stageOf = (side: DeviceSide | undefined, name: string): StageResult | undefined =>
  testOf(side).stages.find((stage) => stage.name === name);

const leakiestStage = ({ sides }: Results): string =>
  testOf(sides.at(-1)).stages.toSorted((a, b) => b.leakingSamples - a.leakingSamples)[0]?.name ?? '';

const chanceCrossings = ({ side }: Results): number => testOf(side).sets[0]?.customaryCrossings ?? 0;

/** A leak that is this many ladder steps from the last is not of the same stretch. */
const GAP_STEPS = 20;

/** The longest stretch of ladder steps that leak, which a false alarm elsewhere does not lengthen. */
function leakingSteps({ side }: Results): { first: number; count: number } {
  const { t, threshold } = testOf(side);
  const positions = positionsOf(t, side.sampleCount);
  const { from = 0, to = 0 } = stageOf(side, LOOP) ?? {};
  const steps = [...t.keys()]
    .filter((index) => Math.abs(t[index] ?? 0) > threshold)
    .map((index) => Math.floor((stepCount(64) * ((positions?.[index] ?? index) - from)) / (to - from)));
  let longest = { first: 0, count: 0 };
  let first = 0;
  for (const [index, number] of steps.entries()) {
    if (number - (steps[index - 1] ?? -Infinity) > GAP_STEPS) first = number;
    if (number - first >= longest.count) longest = { first, count: number - first + 1 };
  }
  return longest;
}

export const lesson: Lesson = {
  title: 'Randomise, blind, and test with 10,000 traces',
  summary: 'Repeat a published leakage test of X448, then find a leak that such a test can miss.',
  part: 'Curve448',
  minutes: 30,
  sources: ['coron-1999', 'goodwill-2011', 'bisheh-niasar-2022'],
  steps: [
    randomPoint,
    step({
      id: 'traces',
      title: 'How many traces are enough?',
      task: {
        kind: 'number',
        prompt: 'Choose enough traces for the test to find the unprotected device’s leak.',
        unit: 'traces',
        least: 20,
        most: 10_000,
      },
      bench: (traces = 200) => ({
        devices: [PLAIN, RANDOMISED],
        analysis: 'tvla',
        window: 'ladder_step',
        noise: 50,
        traces,
      }),
      judge(traces, { sides: [plain, randomised] }) {
        if (!testOf(plain).leaks)
          return no(
            `With ${formatCount(traces)} traces even the unprotected device passes, so a pass means nothing. ${describeTest(plain)}`,
          );
        if (testOf(randomised).leaks) return unlucky(describeTest(randomised));
        return yes(
          `Unprotected, |t| reaches ${testOf(plain).maxT.toFixed(1)}. Randomised, it stays at ${testOf(randomised).maxT.toFixed(1)}, below the threshold of ${testOf(randomised).threshold.toFixed(1)}.`,
        );
      },
      hints: ['A real leak’s t grows as the square root of the number of traces. Be generous.'],
      solution: 10_000,
      mistake: 100,
    }),
    step({
      id: 'chance',
      title: 'A test of 400,000 samples',
      prediction: {
        question: 'Nothing here leaks. Will any of the 400,000 samples cross the threshold of 4.5?',
        options: ['No, since there is no leak', 'Yes, through the noise alone'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run it. How many samples cross 4.5 in the first set?',
        unit: 'samples',
        least: 0,
        most: 400_000,
      },
      bench: () => ({
        devices: [LONG_BLIND],
        analysis: 'tvla',
        options: { sets: '2' },
        window: EARLY_STEPS,
        traces: 100,
      }),
      judge(count, results) {
        const { maxT, leaks } = testOf(results.side);
        if (count !== chanceCrossings(results))
          return no(
            'That is not the first set’s count. Both counts are in the last sentence below the chart.',
          );
        if (leaks) return unlucky(describeTest(results.side));
        return yes(
          `${count} samples cross 4.5 in that set. But no sample has a |t| above ${maxT.toFixed(1)} in both sets.`,
        );
      },
      hints: ['The chart shows what both sets agree on. The words below it give each set’s own count.'],
      solution: chanceCrossings,
      mistake: (results) => chanceCrossings(results) + 100,
    }),
    step({
      id: 'whole-call',
      title: 'The whole call',
      task: {
        kind: 'text',
        prompt: 'Run it. Which stage of the protected device has the most leaking samples?',
        pattern: /^\w+$/,
        form: 'a stage’s name',
      },
      bench: () => ({
        devices: [PLAIN, LONG_BLIND],
        analysis: 'tvla',
        window: WHOLE_CALL,
        noise: 0.5,
        traces: 80,
      }),
      judge(name, results) {
        const [plain, guarded] = results.sides;
        const stage = stageOf(guarded, name);
        if (!stage)
          return no(`No stage is called \`${name}\`. “Where it leaks”, below the lower chart, lists them.`);
        const count = formatCount(stage.leakingSamples);
        if (stage.leakingSamples !== stageOf(guarded, leakiestStage(results))?.leakingSamples)
          return no(
            `On the protected device, \`${name}\` has ${count} leaking samples. Another stage has more.`,
          );
        const [before, after] = [plain, guarded].map((side) =>
          formatCount(stageOf(side, LOOP)?.leakingSamples ?? 0),
        );
        return yes(
          `It has ${count}. In the loop, the protections take the count from ${before ?? ''} to ${after ?? ''}.`,
        );
      },
      hints: [
        'The peaks carry the names of their stages. “Where it leaks”, below each chart, gives the counts.',
      ],
      solution: leakiestStage,
      mistake: LOOP,
    }),
    step({
      id: 'key',
      title: 'Ask about the key',
      prediction: {
        question: 'With a random point and no blind, does the loop’s mean power depend on the key?',
        options: ['No: every X and Z is now random', 'Yes: not every value is random'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the test that this device fails.',
        options: { input: 'One fixed input against random inputs', key: 'One fixed key against random keys' },
      },
      bench: (vary = 'input') => ({
        devices: [RANDOMISED],
        analysis: 'tvla',
        options: { vary },
        window: '5000:60000',
        traces: 400,
      }),
      judge(vary, { side }) {
        const found = describeTest(side);
        if (vary === 'input')
          return no(`${found} Both groups have the same key, so the key has the same effect on both.`);
        const [worst] = testOf(side).culprits;
        return worst
          ? yes(`${found} The worst is \`${worst.instruction}\`, in \`${worst.function ?? ''}\`.`)
          : unlucky(found);
      },
      hints: ['A t-test sees only what differs between its two groups.'],
      solution: 'key',
      mistake: 'input',
    }),
    step({
      id: 'short-blind',
      title: 'A blind of 64 bits',
      prediction: {
        question: 'The loop now runs on a different scalar each time. Where will the key show?',
        options: ['Nowhere in the loop', 'In one stretch of the loop', 'In the whole loop, but faintly'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run it. The loop has 513 steps of equal length. About how many of them leak?',
        unit: 'steps, roughly',
        least: 0,
        most: 513,
        fractions: true,
      },
      bench: () => ({
        devices: [SHORT_BLIND],
        analysis: 'tvla',
        options: { vary: 'key' },
        noise: 0.5,
        traces: 150,
      }),
      judge(estimate, results) {
        const { first, count } = leakingSteps(results);
        if (count === 0) return unlucky(describeTest(results.side));
        if (Math.abs(estimate - count) <= 30)
          return yes(
            `About ${count} steps leak, after the first ${first}. Each stands for one bit of the key.`,
          );
        return no(
          `${estimate} steps would be ${Math.round((100 * estimate) / stepCount(64))}% of the chart’s width. The peaks cover ${estimate > count ? 'less' : 'more'} than that.`,
        );
      },
      hints: ['What share of the chart’s width do the peaks cover? Take that share of 513.'],
      solution: (results) => leakingSteps(results).count,
      mistake: 448,
    }),
    step({
      id: 'long-blind',
      title: 'Hide the whole key',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that passes the test of the key.',
        options: {
          'always-add': 'Keep the blind, and use double-and-always-add',
          longer: 'Keep the ladder, and use a 256-bit blind',
          noise: 'Keep the code, and double the noise',
        },
      },
      bench: (mend) => ({
        devices: [SHORT_BLIND],
        analysis: 'tvla',
        options: { vary: 'key' },
        window: LATER_STEPS,
        traces: 400,
        ...MENDS[mend ?? ''],
      }),
      judge(mend, { side }) {
        const found = describeTest(side);
        if (mend === 'noise')
          return no(`${found} A swap’s mask has 32 ones or none, and this much noise cannot hide that.`);
        if (mend === 'always-add')
          return no(`${found} The scalar still has the key’s top bits in it, and any loop must read them.`);
        if (testOf(side).leaks) return unlucky(found);
        return yes(`${found} A call now takes ${formatCount(side.cycles ?? 0)} modelled cycles.`);
      },
      hints: ['Some bits of the scalar are the same in every call. Which change alters the scalar?'],
      solution: 'longer',
      mistake: 'always-add',
    }),
    step({
      id: 'full-size',
      title: 'The full-size run',
      fullSize: true,
      task: {
        kind: 'number',
        prompt: 'Run it. How many samples of the protected device’s `ladder_loop` leak?',
        unit: 'samples',
        least: 0,
        most: 10_000_000,
      },
      bench: () => ({
        devices: [PLAIN, LONG_BLIND],
        analysis: 'tvla',
        options: { sets: '2' },
        window: WHOLE_CALL,
        traces: 10_000,
      }),
      judge(count, { sides }) {
        const [plain, guarded] = sides.map((side) => stageOf(side, LOOP));
        if (!plain || count !== guarded?.leakingSamples)
          return no(
            'That is not its count. Open “Where it leaks” below the lower chart, and find the loop’s row.',
          );
        return yes(
          `In the loop, the greatest |t| falls from ${plain.maxT.toFixed(0)} to ${guarded.maxT.toFixed(1)}, and the leaking samples from ${formatCount(plain.leakingSamples)} to ${count}.`,
        );
      },
      hints: ['“Where it leaks”, below the lower chart, has a row for each stage.'],
      solution: ({ sides }) => stageOf(sides[1], LOOP)?.leakingSamples ?? 0,
      mistake: 10_000_000,
    }),
  ],
};
