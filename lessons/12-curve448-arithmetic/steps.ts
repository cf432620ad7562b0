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
    'Multiply 448-bit numbers on a 32-bit core, and find why assembly is five times as quick as plain C.',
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
          'How many products of two limbs does one multiplication take? Work it out, and press Run to see.',
        unit: 'products',
        least: 1,
        most: 1_000_000,
      },
      bench: () => SCHOOLBOOK,
      judge(products, results) {
        const made = timesRun('umaal')(results);
        return products === made
          ? yes(
              `14 × 14 = ${made}, and yet the whole takes ${formatCount(countIn(results).cycles)} modelled cycles.`,
            )
          : no(
              'Each limb of one number meets each limb of the other. The instruction that multiplies is `umaal`.',
            );
      },
      hints: ['448 bits are 14 limbs of 32.'],
      solution: timesRun('umaal'),
      mistake: 28,
    }),
    step({
      id: 'umaal',
      title: 'Four operands, one cycle',
      prediction: {
        question: 'Take any four digits, and compute a × b + c + d. Can the result need three digits?',
        options: ['Yes, if all four are large', 'No, it always fits in two'],
        right: 1,
      },
      task: { kind: 'sample', prompt: 'Click on the cycle of any `umaal` in this multiplication.' },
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
        'They come in runs of four.',
      ],
      solution: async ({ job, side }) => firstUmaal(await openScope(job, side.experiment)),
      mistake: 0,
    }),
    step({
      id: 'memory',
      title: 'The real cost',
      prediction: {
        question: 'What takes most of the schoolbook’s cycles?',
        options: ['Multiplying the limbs', 'Moving limbs to and from memory', 'Adding up the carries'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. What share of the cycles goes on loads and stores?',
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
      hints: ['The line above the tables gives both numbers.'],
      solution: percentInMemory,
      mistake: 7,
    }),
    step({
      id: 'caching',
      title: 'Keep four limbs at hand',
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
          ? yes(`${made} loads, and ${countIn(results).cycles} modelled cycles in all, with the reduction.`)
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
        question:
          'The core has one carry flag. Can a long sum and a long difference be computed side by side?',
        options: ['No: each would spoil the other’s carry', 'Yes, if a register holds one of the carries'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. This routine only adds and subtracts. How many `umaal` does it run?',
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
          : no('Look for it in the second table. A product with 1 is an addition.');
      },
      hints: ['Each limb of the sum needs one.'],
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
          return yes('The halves are 114 and 124. That makes 11,524, and one subtraction leaves 1,625.');
        return no(
          rest % SMALL_PRIME === SMALL_PRODUCT % SMALL_PRIME
            ? `That is right so far, but not yet below ${formatCount(SMALL_PRIME)}.`
            : 'The low half is 78 + 34 + 12. The high half, which counts a hundredfold, takes the 12 twice.',
        );
      },
      hints: [
        'The quarters are q3 = 12, q2 = 34, q1 = 56 and q0 = 78.',
        'The high half is 56 + 34 + 2 × 12.',
      ],
      solution: SMALL_PRODUCT % SMALL_PRIME,
      mistake: 11_524,
    }),
    step({
      id: 'baseline',
      title: 'The whole call',
      task: {
        kind: 'number',
        prompt: `Press Run. The earlier assembly takes ${formatCount(BASELINE)} cycles. How many times as fast is ours, the second device?`,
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
              `${ratio} times. The schoolbook takes ${inC} modelled cycles and the assembly ${inAssembly}. The talk measured ${formatCount(TALK)} for its own.`,
            )
          : no(`Divide ${formatCount(BASELINE)} by the cycles of the second device.`);
      },
      hints: ['The first line under each device gives its cycles.'],
      solution: againstBaseline,
      mistake: 5.3,
    }),
  ],
};
