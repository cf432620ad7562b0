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
      title: 'Try until x has a point',
      prediction: {
        question:
          'Both samplers take a random number of tries. Must their time leak something about the point?',
        options: [
          'Yes: any time that varies tells something secret',
          'No: only if it is related to the result',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the sampler whose time tells something about its point.',
        options: {
          [RANDOM_X]: 'Random x: after a miss, draw a new random x',
          [INCREMENT]: 'Try and increment: after a miss, try x + 1',
        },
      },
      bench: (name = RANDOM_X) => ({ devices: [sampler(name)], ...watching('time', 200) }),
      judge: judgeAttack({
        [RANDOM_X]: 'This sampler’s misses have nothing to do with the x that it keeps.',
      }),
      hints: [
        'Suppose that a draw took four tries. For which sampler do you then know something about the values just below x?',
      ],
      solution: INCREMENT,
      mistake: RANDOM_X,
    }),
    step({
      id: 'symbol',
      title: 'Inside one try',
      task: { kind: 'range', prompt: 'On the trace, mark the first swap: the function `exchange`.' },
      bench: () => ({
        devices: [sampler(RANDOM_X)],
        analysis: 'trace',
        noise: 0,
        window: 'fp_is_square_vartime',
      }),
      scope: { details: false },
      judge: async (mark, results) =>
        judgeMark(mark, await exchangesIn(results), 'exchange', {
          exchange: 'That is a swap, but not the first one.',
          limbs_subtract:
            'That is a subtraction, which ends every turn of the loop. A swap comes just before some subtractions.',
        }),
      hints: ['Zoom in on the first 1,000 cycles, until the ribbon above the trace shows names.'],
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
          increment: 'Find x by try and increment',
          blind: 'Test r²(x³ + 2), for a random r',
        },
      },
      bench: (mend = '') => ({
        devices: [AGAINST_SWAPS[mend] ?? sampler(RANDOM_X)],
        ...watching('swaps', 30),
      }),
      judge: judgeDefence({ increment: 'Its last try still tests x³ + 2 for the x that it keeps.' }),
      hints: ['A square times a square is a square, and a square times a non-square is not.'],
      solution: 'blind',
      mistake: 'increment',
    }),
    step({
      id: 'scalar',
      title: 'The textbook sampler',
      prediction: {
        question: 'How much does one trace tell about the point kG?',
        options: ['A few of its bits', 'Half of its bits', 'Every one of its bits'],
        right: 2,
      },
      task: {
        kind: 'choice',
        prompt: 'Run the attack first. Then choose the change that keeps the point secret.',
        options: {
          blind: 'Blind k: add a random multiple of the number of points',
          encoding: 'Drop k: turn random numbers into a point by a formula',
        },
      },
      bench: (mend = '') => ({ devices: [AGAINST_SPA[mend] ?? sampler(SCALAR)], ...watching('scalar', 1) }),
      judge: judgeDefence({
        blind: 'The attack read the blinded scalar, which gives the same point.',
      }),
      hints: ['Blinding stops an attack that combines many traces. How many traces does this attack use?'],
      solution: 'encoding',
      mistake: 'blind',
    }),
    step({
      id: 'encoding',
      title: 'No second try',
      task: {
        kind: 'number',
        prompt:
          'Run the bench. For the encoding, divide the longest draw’s time by the shortest’s. What do you get?',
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
      hints: [
        'The encoding is the second device. The words under its chart give the least and the greatest time.',
      ],
      solution: (results) => spreadOf(results),
      mistake: 3,
    }),
  ],
};
