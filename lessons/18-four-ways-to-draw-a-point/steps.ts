import { formatCount } from '../../common/format.ts';
import { openScope, type Span } from '../../lab/scope/scope.ts';
import { SAMPLERS } from '../../wasm/crypto/bn/curves.ts';
import { device, firstCall, judgeAttack, judgeDefence, judgeMark, lastFrame, no, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';

const [RANDOM_X = '', INCREMENT = '', SCALAR = '', ENCODING = ''] = SAMPLERS;
const BLINDED = { blindSampler: 'true' };

const sampler = (name: string, switches = {}): ReturnType<typeof device> =>
  device('mac/sampler', { sampler: name, ...switches });
const watching = (
  watch: string,
  traces: number,
): { analysis: string; options: Record<string, string>; traces: number } => ({
  analysis: 'sampler-leak',
  options: { watch },
  traces,
});

const AGAINST_SWAPS: Partial<Record<string, ReturnType<typeof device>>> = {
  increment: sampler(INCREMENT),
  blind: sampler(RANDOM_X, BLINDED),
};

const AGAINST_SPA: Partial<Record<string, ReturnType<typeof device>>> = {
  blind: sampler(SCALAR, BLINDED),
  encoding: sampler(ENCODING, BLINDED),
};

/** One by one: in the whole trace, calls so short would be merged. */
const exchangesIn = async ({ job, side }: Results): Promise<Span[]> =>
  (await openScope(job, side.experiment)).calls({ from: 0, to: 5000 });

/** The longest trace of the last device, as a multiple of its shortest. */
function spreadOf({ sides }: Results, index = -1): number {
  const y = lastFrame(sides.at(index), 'point').evidence[0]?.y ?? [];
  return Number((Math.max(...y) / Math.min(...y)).toFixed(1));
}

export const lesson: Lesson = {
  title: 'Four ways to draw a random point',
  summary: 'A refresh is only as secret as its random point. See what each way of drawing one gives away.',
  part: 'Leakage resilience',
  minutes: 20,
  sources: ['martin-2015', 'galindo-2016', 'fouque-2012'],
  steps: [
    step({
      id: 'time',
      title: 'Try until it fits',
      prediction: {
        question: 'Trying until it fits takes a random time. Must that be a leak?',
        options: ['Yes', 'Only if it is related to the result'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the sampler whose time tells something about its point.',
        options: {
          [RANDOM_X]: 'Random x: after a miss, draw a new x',
          [INCREMENT]: 'Try and increment: after a miss, try x + 1',
        },
      },
      bench: (name = RANDOM_X) => ({ devices: [sampler(name)], ...watching('time', 200) }),
      judge: judgeAttack({
        [RANDOM_X]: 'The values that it threw away have nothing to do with the one that it kept.',
      }),
      hints: ['Suppose that it took five tries. What do you then know about the numbers near x?'],
      solution: INCREMENT,
      mistake: RANDOM_X,
    }),
    step({
      id: 'symbol',
      title: 'Inside one try',
      task: { kind: 'range', prompt: 'Mark the first exchange of the two numbers, `exchange`.' },
      bench: () => ({
        devices: [sampler(RANDOM_X)],
        analysis: 'trace',
        noise: 0,
        window: 'fp_is_square_vartime',
      }),
      scope: { details: false },
      judge: async (mark, results) =>
        judgeMark(mark, await exchangesIn(results), 'exchange', {
          exchange: 'That is an exchange, but not the first.',
          limbs_subtract:
            'That is a subtraction, which every turn ends with. An exchange comes just before some of them.',
        }),
      hints: ['Zoom in on the first 1,000 cycles, until the ribbon shows names.'],
      solution: async (results) => firstCall(await exchangesIn(results), 'exchange'),
      mistake: async (results) => firstCall(await exchangesIn(results), 'limbs_subtract'),
    }),
    step({
      id: 'swaps',
      title: 'Count the swaps',
      task: {
        kind: 'choice',
        prompt: 'Choose the change after which the count says nothing about the point.',
        options: {
          increment: 'Use try and increment',
          blind: 'Ask about r²(x³ + 2), for a random r',
        },
      },
      bench: (mend = '') => ({
        devices: [AGAINST_SWAPS[mend] ?? sampler(RANDOM_X)],
        ...watching('swaps', 30),
      }),
      judge: judgeDefence({ increment: 'Its last try asks the same question about the same number.' }),
      hints: ['A square times a square is a square, and a square times a non-square is not.'],
      solution: 'blind',
      mistake: 'increment',
    }),
    step({
      id: 'scalar',
      title: 'The obvious way',
      prediction: {
        question: 'How much of [k]G does one trace of double-and-add give?',
        options: ['A few bits', 'About half', 'All of it'],
        right: 2,
      },
      task: {
        kind: 'choice',
        prompt: 'Run it first. Then choose the change that keeps the point secret.',
        options: {
          blind: 'Blind the scalar, as in lesson 7',
          encoding: 'Use no scalar: encode two random numbers as points, and add them',
        },
      },
      bench: (mend = '') => ({ devices: [AGAINST_SPA[mend] ?? sampler(SCALAR)], ...watching('scalar', 1) }),
      judge: judgeDefence({
        blind: 'The blinded scalar is longer, and is just as good a name for the point.',
      }),
      hints: ['A blind defeats averaging. How many traces does this attack use?'],
      solution: 'encoding',
      mistake: 'blind',
    }),
    step({
      id: 'encoding',
      title: 'No second try',
      task: {
        kind: 'number',
        prompt: 'Run it. How many times as long as its shortest draw is the encoding’s longest?',
        unit: 'times',
        least: 1,
        most: 100,
        fractions: true,
      },
      bench: () => ({
        devices: [sampler(RANDOM_X, BLINDED), sampler(ENCODING, BLINDED)],
        ...watching('time', 40),
      }),
      judge(times, results) {
        const spread = spreadOf(results);
        const other = spreadOf(results, 0);
        const cycles = formatCount(results.sides[1]?.cycles ?? 0);
        return Math.abs(times - spread) <= 0.11
          ? yes(
              `About ${spread}, against ${other} for random x. The price is that every draw is slow: the first took ${cycles} modelled cycles.`,
            )
          : no('Read the least and the greatest time from the words under the second device’s chart.');
      },
      hints: ['The words under each chart give its range.'],
      solution: (results) => spreadOf(results),
      mistake: 3,
    }),
  ],
};
