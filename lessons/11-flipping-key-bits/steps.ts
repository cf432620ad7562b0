import { formatCount } from '../../common/format.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { add, type Point } from '../../lab/systems/curves/affine.ts';
import { P256, readPoint } from '../../lab/systems/p256/curve.ts';
import { attackAlso, bitsRight, callWith, judgeKeyRead, PREVIEW } from '../faulting.ts';
import { device, lastFrame, no, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';

const uniform = (switches: Record<string, string> = {}): Setup['devices'] => [
  device('p256/uniform', switches),
];
const COUNTED = { counter: 'true' };

/** 1011 0101. */
const SMALL_KEY = 181;
const WANTED = 149;
const GIVEN_FLIPS = [1, 3];
/** Once the scalar is loaded, and while the loop is still passing over its leading zeros. */
const FLIP_CYCLE = 5000;

/** Enough for each attack to show whether it works, and too few for a whole key. */
const TRIAL = { window: PREVIEW, traces: 72 };
const OTHER_ATTACKS = ['scalar-flip', 'sign-change', 'safe-error', 'invalid-curve', 'spa'];

const PAST_THE_COUNTER: Variants = {
  one: { analysis: 'scalar-flip' },
  two: { analysis: 'scalar-flip', options: { flips: '2' } },
  clear: { analysis: 'stuck-bit' },
};

const smallKeyTarget = (
  positions: number[],
  counter: string,
): Partial<Setup> & Pick<Setup, 'devices' | 'analysis'> => ({
  devices: uniform({ counter }),
  analysis: 'trace',
  key: SMALL_KEY.toString(16).padStart(64, '0'),
  faults: positions.map((position) => `flip:working_scalar:${position}@c:${FLIP_CYCLE}`),
});

const bitOf = (position: number): number => (SMALL_KEY >> position) & 1;
const digitsOf = (text = ''): number[] => (text.match(/\d/g) ?? []).map(Number);

/** Makes the faulted call, and finds which small multiple of the input came out, if any did. */
async function multipleGiven(results: Results): Promise<{ multiple?: number; alarm: boolean }> {
  const { input, output, alarm } = await callWith(results);
  const base = readPoint(input);
  const given = output && readPoint(output);
  let point: Point = base;
  for (let multiple = 1; multiple < 256; multiple++, point = add(P256, point, base))
    if (point?.x === given?.x) return { multiple, alarm };
  return { alarm };
}

/** How much longer the bench's ladder takes with a key of ones than with a key of zeros. */
async function timeOfOnes(results: Results): Promise<number> {
  const cyclesWith = async (byte: string): Promise<number> =>
    (await callWith(results, { key: byte.repeat(32) })).cycles;
  return (await cyclesWith('ff')) - (await cyclesWith('00'));
}

export const lesson: Lesson = {
  title: 'Flipping key bits, the iteration counter, and all protections together',
  summary:
    'Flip bits of the key, which no point check notices. Then guard the key with a counter, and find what the counter misses.',
  part: 'Curves and faults',
  minutes: 25,
  sources: ['bao-1997', 'lucas-2018', 'coron-1999', 'blomer-2006'],
  steps: [
    step({
      id: 'flip',
      title: 'A wrong multiple',
      prediction: {
        question: 'Will the device’s checks notice the flipped key bit?',
        options: [
          'Yes, in the very next doubling',
          'Yes, when it checks the result',
          'No, every check will be passed',
        ],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: `Which bit must flip for the device to give ${WANTED}P?`,
        unit: 'is the bit',
        least: 0,
        most: 7,
      },
      bench: (position) => smallKeyTarget(position === undefined ? [] : [position], 'false'),
      scope: { details: false },
      async judge(position, results) {
        const { multiple = 0, alarm } = await multipleGiven(results);
        const found = `Bit ${position} was ${bitOf(position)}. The device gave ${multiple}P, and raised ${alarm ? 'an' : 'no'} alarm.`;
        return multiple === WANTED
          ? yes(found)
          : no(`${found} You want ${SMALL_KEY - WANTED} less than the key.`);
      },
      hints: [
        'Flipping a 1 makes the key smaller by what that bit is worth.',
        `${SMALL_KEY} − ${WANTED} = ${SMALL_KEY - WANTED}.`,
      ],
      solution: 5,
      mistake: 3,
    }),
    step({
      id: 'break',
      title: 'The whole key',
      task: {
        kind: 'choice',
        prompt: 'Choose the attack that breaks the uniform code.',
        options: {
          'safe-error': 'Safe errors: spoil each addition',
          'invalid-curve': 'Invalid curves: send bad points',
          'scalar-flip': 'Key flips: flip each key bit',
        },
      },
      bench: (analysis = 'invalid-curve') => ({ devices: uniform(), analysis, window: PREVIEW }),
      judge: judgeKeyRead,
      hints: ['Which attack leaves every point on the curve?'],
      solution: 'scalar-flip',
      mistake: 'invalid-curve',
    }),
    step({
      id: 'weight',
      title: 'Count the ones',
      task: {
        kind: 'text',
        prompt: 'Name two bits that can be flipped together without an alarm.',
        pattern: /^([0-7])(?:\s*,\s*|\s+and\s+|\s+)(?!\1)[0-7]$/,
        form: 'two different positions from 0 to 7, such as 2, 4',
      },
      bench: (pair) => smallKeyTarget(digitsOf(pair), 'weight'),
      scope: { details: false },
      async judge(pair, results) {
        const { multiple = 0, alarm } = await multipleGiven(results);
        if (!alarm)
          return yes(
            `The device gave ${multiple}P with no alarm: ${multiple} has as many ones as ${SMALL_KEY}.`,
          );
        const bit = bitOf(digitsOf(pair)[0] ?? 0);
        return no(
          `The alarm went off. Both bits were ${bit}, so the loop counted two ones too ${bit ? 'few' : 'many'}.`,
        );
      },
      hints: ['The count of ones must stay at five.', 'Let one flip take a 1 away, and the other add one.'],
      solution: '0, 1',
      mistake: '2, 4',
    }),
    step({
      id: 'counter',
      title: 'A better counter',
      task: {
        kind: 'choice',
        prompt: 'Choose a counter that stops pairs of flips, and does the same work for a 0 as for a 1.',
        options: {
          weight: 'Count the ones, with no branch: `count += bit`',
          index: 'Add up the ones’ positions: `if (bit) count += position`',
          true: 'Swap counters as the bit says, then always add the position',
        },
      },
      bench: (counter = 'weight') => ({
        ...TRIAL,
        devices: [device('x25519/checked', { counter })],
        analysis: 'scalar-flip',
        options: { flips: '2' },
      }),
      async judge(_counter, results) {
        const { traces } = lastFrame(results.side, 'scalar');
        if (traces === TRIAL.traces)
          return no(
            `Pairs of flips have read ${bitsRight(results.side)} bits in ${traces} calls, and would go on.`,
          );
        const extra = await timeOfOnes(results);
        return extra === 0
          ? yes(
              'No pair of flips got through, and a key of ones takes just as many modelled cycles as a key of zeros.',
            )
          : no(
              `No pair of flips got through. But a key of ones now takes ${formatCount(Math.abs(extra))} modelled cycles ${extra > 0 ? 'more' : 'fewer'} than a key of zeros. The counter does less work for each 0, and a trace shows where.`,
            );
      },
      hints: [
        'Two flips cancel only if the two bits count the same.',
        'In lesson 7, a branch on a key bit gave the whole key to SPA.',
      ],
      solution: 'true',
      mistake: 'index',
    }),
    step({
      id: 'cancel',
      title: 'Flips that cancel',
      task: {
        kind: 'number',
        prompt: `Bits ${GIVEN_FLIPS.join(' and ')} will be flipped. Choose a third, so that there is no alarm.`,
        unit: 'is the bit',
        least: 0,
        most: 7,
      },
      bench: (third) => smallKeyTarget(third === undefined ? [] : [...GIVEN_FLIPS, third], 'true'),
      scope: { details: false },
      async judge(third, results) {
        const { multiple = 0, alarm } = await multipleGiven(results);
        if (!alarm) return yes(`The device gave ${multiple}P, and all four sums were as it expected.`);
        if (GIVEN_FLIPS.includes(third))
          return no('That only undoes one of the two flips, and the other raised the alarm.');
        return no(
          `The alarm went off. The two given flips add 6 to the sum of the ones at odd positions. Yours ${bitOf(third) ? 'takes' : 'adds'} ${third + 1} ${bitOf(third) ? 'from' : 'to'} the sum of the ones at ${third % 2 ? 'odd' : 'even'} positions.`,
        );
      },
      hints: ['Bits 1 and 3 are zeros, and weigh 2 and 4.', 'You need a 1 at an odd position that weighs 6.'],
      solution: 5,
      mistake: 7,
    }),
    step({
      id: 'stuck',
      title: 'A fault that changes nothing',
      prediction: {
        question:
          'Could a perfect counter, which notices every change to the key, keep the key safe from faults?',
        options: [
          'Yes: it would catch every fault that matters',
          'No: some faults would still give key bits away',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the fault whose outputs give the key away, in spite of the counter.',
        options: {
          one: 'Flip one key bit in each call',
          two: 'Flip two key bits together in each call',
          clear: 'Force one key bit to 0 in each call',
        },
      },
      bench: (fault = 'one') => ({
        ...TRIAL,
        devices: uniform(COUNTED),
        analysis: '',
        ...PAST_THE_COUNTER[fault],
      }),
      judge(_fault, { side }) {
        const { traces, explanation } = lastFrame(side, 'scalar');
        return traces === TRIAL.traces
          ? yes(
              `In ${traces} calls it read ${bitsRight(side)} bits rightly. Each further call would give one more.`,
            )
          : no(explanation);
      },
      hints: ['A flip always changes the key.', 'Lesson 8’s attack learnt from faults that did no harm.'],
      solution: 'clear',
      mistake: 'one',
    }),
    step({
      id: 'together',
      title: 'Complete the device',
      task: {
        kind: 'choice',
        prompt: 'Choose the randomisation that completes the device.',
        options: {
          randomizePoint: 'Random coordinates: start from (rX, rY, rZ)',
          blindPoint: 'Blind the point: multiply P + R, then subtract kR',
          blindScalar: 'Blind the scalar: multiply the point by k + r·n',
        },
      },
      bench: (blinding) => ({
        ...TRIAL,
        analysis: 'stuck-bit',
        devices: uniform({ ...COUNTED, ...(blinding && { [blinding]: 'true' }) }),
      }),
      async judge(_blinding, results) {
        const { traces } = lastFrame(results.side, 'scalar');
        if (traces === TRIAL.traces)
          return no(
            `Stuck bits have read ${bitsRight(results.side)} bits. The points are new in each call, but the key’s bits are the same.`,
          );
        for (const name of OTHER_ATTACKS) {
          const { confirmed, success, explanation } = await attackAlso(results, name);
          if (confirmed || success) return no(`Stuck bits failed, but \`${name}\` did not. ${explanation}`);
        }
        return yes(
          `The stuck bits gave other answers when repeated. Then key flips, sign changes, safe errors, invalid curves and SPA were run on the same device, and each failed.`,
        );
      },
      hints: ['The attack learns one bit in each call, so it needs the same bits in every call.'],
      solution: 'blindScalar',
      mistake: 'randomizePoint',
    }),
  ],
};
