import { itemAt, sumOf } from '../../common/arrays.ts';
import { formatCount } from '../../common/format.ts';
import type { Setup } from '../../lab/core/setup.ts';
import type { CyclesFrame } from '../../lab/evaluation/cycles/run.ts';
import { openScope, type Scope } from '../../lab/scope/scope.ts';
import { device, lastFrame, no, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';

const ASSEMBLY = device('x448/ladder');
const IN_C = device('x448/ladder', { field: 'c' });

type Bench = Pick<Setup, 'devices' | 'analysis' | 'window'>;
const SCHOOLBOOK: Bench = { devices: [IN_C], analysis: 'cycles', window: 'portable_multiply' };
const CACHED: Bench = { devices: [ASSEMBLY], analysis: 'cycles', window: 'm4_multiply' };

/** With a random point, the first product is of two random numbers. Without one, it is of small ones. */
const ON_THE_SCOPE = {
  ...CACHED,
  devices: [device('x448/ladder', { randomizePoint: 'true' })],
  analysis: 'trace',
  noise: 0,
};

/** Seo and Azarderakhsh's cycles at 24 MHz, and the talk's own, as the talk gives them. */
const BASELINE = 6_218_000;
const TALK = 3_740_000;

/** A small prime of the same shape, with w = 100, and a product to reduce by it. */
const SMALL_PRIME = 100 ** 2 - 100 - 1;
const SMALL_PRODUCT = 12_345_678;

const countIn = ({ side }: Results): CyclesFrame => lastFrame(side, 'cycles');

const timesRun =
  (mnemonic: string) =>
  (results: Results): number =>
    sumOf(
      countIn(results).byInstruction.map(({ name, instructions }) => (name === mnemonic ? instructions : 0)),
    );

function percentInMemory(results: Results): number {
  const { memoryCycles, cycles } = countIn(results);
  return Math.round((100 * memoryCycles) / cycles);
}

const againstBaseline = ({ sides }: Results): number =>
  Number((BASELINE / lastFrame(sides[1], 'cycles').cycles).toFixed(1));

async function firstUmaal(scope: Scope): Promise<number> {
  for (let position = 0; position < scope.sampleCount; position++) {
    const { execution } = await scope.sampleAt(position);
    if (execution?.instruction.startsWith('umaal')) return position;
  }
  throw new Error('The multiplication has no UMAAL.');
}

/** Such as "3 × 4 + 1 + 2 = 15", from the registers that `umaal low, high, x, y` was about to read. */
function workOut(instruction: string, registers: ArrayLike<number>): string {
  const numbers = Array.from(instruction.replace('lr', 'r14').matchAll(/r(\d+)/g), ([, number]) =>
    Number(number),
  );
  const [low, high, x, y] = numbers.map((number) => BigInt(itemAt(Array.from(registers), number) >>> 0)) as [
    bigint,
    bigint,
    bigint,
    bigint,
  ];
  const hex = (value: bigint): string => `0x${value.toString(16)}`;
  return `${hex(x)} × ${hex(y)} + ${hex(low)} + ${hex(high)} = ${hex(x * y + low + high)}`;
}

export const lesson: Lesson = {
  title: 'Curve448’s arithmetic: where the cycles go',
  summary:
    'Multiply 448-bit numbers on a 32-bit processor, and find why assembly is five times as fast as plain C.',
  part: 'Curve448',
  minutes: 25,
  sources: ['hutter-2011', 'hamburg-2015', 'seo-2020', 'bisheh-niasar-2022'],
  steps: [
    step({
      id: 'schoolbook',
      title: 'Long multiplication',
      task: {
        kind: 'number',
        prompt:
          'How many products of two limbs does one multiplication take? Work it out, or press Run and count the instruction that makes them, `umaal`.',
        unit: 'products',
        least: 1,
        most: 1_000_000,
      },
      bench: () => SCHOOLBOOK,
      judge(products, results) {
        const made = timesRun('umaal')(results);
        return products === made
          ? yes(
              `14 × 14 = ${made}, but the whole multiplication takes ${formatCount(countIn(results).cycles)} modelled cycles.`,
            )
          : no('Each of the 14 limbs of one number is multiplied by each of the 14 limbs of the other.');
      },
      hints: ['Two digits times two digits took 2 × 2 products. Here each number has 14 limbs.'],
      solution: timesRun('umaal'),
      mistake: 28,
    }),
    step({
      id: 'umaal',
      title: 'Multiply and add in one cycle',
      prediction: {
        question:
          'Take any four digits from 0 to 9, and compute a × b + c + d. Can the result need three digits?',
        options: ['Yes, when all four digits are large', 'No, two digits are always enough'],
        right: 1,
      },
      task: { kind: 'sample', prompt: 'On the trace, click a cycle in which a `umaal` runs.' },
      bench: () => ON_THE_SCOPE,
      async judge(position, { job, side }) {
        const { execution } = await (await openScope(job, side.experiment)).sampleAt(position);
        if (!execution?.instruction.startsWith('umaal'))
          return no(
            `That is \`${execution?.instruction ?? 'nothing'}\`. Zoom in, and try a few cycles further on.`,
          );
        const { instruction, before } = execution;
        return yes(
          `\`${instruction}\` computes ${workOut(instruction, before.registers)}, in that one cycle.`,
        );
      },
      hints: [
        'Once you have clicked, the instruction is shown below the trace.',
        'The `umaal` instructions come four in a row, so try a few neighbouring cycles.',
      ],
      solution: async ({ job, side }) => firstUmaal(await openScope(job, side.experiment)),
      mistake: 0,
    }),
    step({
      id: 'memory',
      title: 'Where the cycles go',
      prediction: {
        question: 'What takes most of the schoolbook’s cycles?',
        options: [
          'Multiplying the limbs together',
          'Moving limbs to and from memory',
          'Adding the carries into the columns',
        ],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. What percentage of the cycles goes on loads and stores?',
        unit: '%',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: () => SCHOOLBOOK,
      judge(percent, results) {
        const share = percentInMemory(results);
        if (Math.abs(percent - share) > 3)
          return no(
            `It is ${percent > share ? 'less' : 'more'} than that. Count both \`ldr\`, which loads, and \`str\`, which stores.`,
          );
        const products = Math.round((100 * timesRun('umaal')(results)) / countIn(results).cycles);
        return yes(`Loads and stores take ${share}%, and the products themselves ${products}%.`);
      },
      hints: [
        'The line above the tables gives all the cycles, and those of loads and stores. Divide the second by the first.',
      ],
      solution: percentInMemory,
      mistake: 7,
    }),
    step({
      id: 'caching',
      title: 'Keep four limbs in registers',
      task: {
        kind: 'number',
        prompt: 'Press Run. How many `ldr` instructions does the assembly need?',
        unit: 'loads',
        least: 0,
        most: 10_000,
      },
      bench: () => CACHED,
      judge(loads, results) {
        const made = timesRun('ldr')(results);
        return loads === made
          ? yes(`${made} loads, and ${countIn(results).cycles} modelled cycles for the whole multiplication.`)
          : no('Find `ldr` in the second table. Take its count of instructions, and not its cycles.');
      },
      hints: ['The second table lists the instructions.'],
      solution: timesRun('ldr'),
      mistake: 476,
    }),
    step({
      id: 'carries',
      title: 'Two carries at once',
      prediction: {
        question: 'Can one routine compute a long sum and a long difference together, limb by limb?',
        options: ['No: the borrow would overwrite the carry', 'Yes, if the carry is kept somewhere else'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. This routine only adds and subtracts. How many times does it run `umaal`?',
        unit: 'times',
        least: 0,
        most: 1000,
      },
      bench: () => ({ ...CACHED, window: 'm4_add_subtract' }),
      judge(count, results) {
        const made = timesRun('umaal')(results);
        return count === made
          ? yes(
              `${made}: one for each limb of the sum. Both results together take ${countIn(results).cycles} modelled cycles.`,
            )
          : no('Find `umaal` in the second table. It can add too, since x × 1 + y is x + y.');
      },
      hints: ['Each limb of the sum needs one `umaal`.'],
      solution: timesRun('umaal'),
      mistake: 0,
    }),
    step({
      id: 'reduce',
      title: 'A prime that needs no division',
      task: {
        kind: 'number',
        prompt: `Reduce ${formatCount(SMALL_PRODUCT)} modulo ${formatCount(SMALL_PRIME)}, with additions alone and one last subtraction.`,
        unit: 'is left',
        least: 0,
        most: SMALL_PRODUCT,
      },
      bench: () => ON_THE_SCOPE,
      scope: { details: false },
      judge(rest) {
        if (rest === SMALL_PRODUCT % SMALL_PRIME)
          return yes(
            'The two sums are 114 and 124. Then 114 × 100 + 124 is 11,524, and subtracting 9,899 leaves 1,625.',
          );
        return no(
          rest % SMALL_PRIME === SMALL_PRODUCT % SMALL_PRIME
            ? `That is right so far, but not yet below ${formatCount(SMALL_PRIME)}.`
            : 'The right-hand sum is 78 + 34 + 12. The left-hand sum takes the 12 twice, and counts hundreds.',
        );
      },
      hints: [
        'The quarters are q3 = 12, q2 = 34, q1 = 56 and q0 = 78.',
        'The sums are 56 + 34 + 2 × 12, and 78 + 34 + 12. Take 100 times the first, add the second, and subtract 9,899.',
      ],
      solution: SMALL_PRODUCT % SMALL_PRIME,
      mistake: 11_524,
    }),
    step({
      id: 'baseline',
      title: 'The whole call',
      task: {
        kind: 'number',
        prompt: `Press Run. The baseline takes ${formatCount(BASELINE)} cycles. How many times as fast is our assembly, the second device?`,
        unit: 'times',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: () => ({ devices: [IN_C, ASSEMBLY], analysis: 'cycles' }),
      judge(times, results) {
        const ratio = againstBaseline(results);
        const [inC, inAssembly] = results.sides.map((side) => formatCount(lastFrame(side, 'cycles').cycles));
        return Math.abs(times - ratio) <= 0.11
          ? yes(
              `${ratio} times. The schoolbook takes ${inC} modelled cycles and the assembly ${inAssembly}. The talk measured ${formatCount(TALK)} for its own code.`,
            )
          : no(`Divide ${formatCount(BASELINE)} by the cycles of the second device.`);
      },
      hints: ['The first line under each device gives its cycles.'],
      solution: againstBaseline,
      mistake: 5.3,
    }),
  ],
};
