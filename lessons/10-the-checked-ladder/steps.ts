import { attackAlso, callWith, judgeKeyRead, overhead, PREVIEW } from '../faulting.ts';
import { callOf, callsIn, device, judgeMark, lastFrame, no, unlucky, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { branchFreeSwap } from './writing.ts';

const LADDER = device('x25519/ladder');
const CHECKED = device('x25519/checked');

const FIRST_BITS = '1011';
const MULTIPLE = parseInt(FIRST_BITS, 2);

const GUARDS: Partial<Record<string, Record<string, string>>> = {
  none: { onAlarm: 'stop' },
  ends: { verifyEvery: 'ends' },
  every: { verifyEvery: '1' },
};

const callsMade = ({ side }: Results): number => lastFrame(side, 'scalar').traces;

function percentMore({ sides: [plain, checked] }: Results): number {
  return Math.round(100 * (lastFrame(checked, 'cycles').cycles / lastFrame(plain, 'cycles').cycles - 1));
}

export const lesson: Lesson = {
  title: 'The checked ladder',
  summary:
    'The Montgomery ladder has no dummy addition, but a fault or a bad input still breaks it. Add checks that need only x.',
  part: 'Curves and faults',
  minutes: 30,
  sources: ['montgomery-1987', 'biehl-2000', 'rfc-7748', 'genkin-2017', 'lucas-2018'],
  steps: [
    step({
      id: 'pair',
      title: 'Two points, one apart',
      task: {
        kind: 'number',
        prompt: `A key begins ${FIRST_BITS}. After those four bits, which multiple of P is the greater of the two points?`,
        unit: 'times P',
        least: 0,
        most: 1000,
      },
      bench: () => ({ devices: [LADDER], analysis: 'trace', window: '0:60000' }),
      scope: { details: false, initialView: 'smoothed' },
      judge(multiple) {
        if (multiple === MULTIPLE + 1) return yes('The pairs were (1, 2), (2, 3), (5, 6) and (11, 12).');
        return no(
          multiple === MULTIPLE
            ? `That is the lesser point: ${FIRST_BITS} in binary is ${MULTIPLE}. The greater point is one P more.`
            : 'After 1 and 0 the pair is (2, 3). A 1 then gives their sum, and twice the greater.',
        );
      },
      hints: ['The lesser point is always the bits so far, read as a number.'],
      solution: MULTIPLE + 1,
      mistake: MULTIPLE,
    }),
    branchFreeSwap,
    step({
      id: 'fault',
      title: 'Key bits from a wrong output',
      prediction: {
        question: 'The ladder has no dummy addition. Is its key then safe from faults in its points?',
        options: [
          'Yes: every such fault makes the output useless',
          'No: even a spoilt output depends on the key bits',
        ],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. How many calls does the whole key take?',
        unit: 'calls',
        least: 1,
        most: 100_000,
      },
      bench: () => ({ devices: [LADDER], analysis: 'point-fault' }),
      judge(calls, results) {
        const { confirmed, explanation } = lastFrame(results.side, 'scalar');
        if (!confirmed) return unlucky(explanation);
        return calls === callsMade(results)
          ? yes(`${callsMade(results)} calls, of which the first had no fault. ${explanation}`)
          : no(
              `It takes ${calls > callsMade(results) ? 'fewer' : 'more'}. The count is above the bench, and includes one clean call.`,
            );
      },
      hints: ['The key has 255 bits, and each faulted call gives four of them.'],
      solution: callsMade,
      mistake: 255,
    }),
    step({
      id: 'twist',
      title: 'A point that is not on the curve',
      task: {
        kind: 'choice',
        prompt: 'Choose the power attack that gets the key through this noise.',
        options: {
          swap: 'Send an ordinary point, and look at each step’s swap',
          'low-order': 'Send x = −1, and look at each step’s multiplications',
        },
      },
      bench: (analysis = 'swap') => ({
        devices: [LADDER],
        analysis,
        noise: 20,
        ...(analysis === 'swap' ? { traces: 1 } : { options: { point: 'minus-one' } }),
      }),
      judge(attack, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'scalar');
        if (confirmed) return yes(explanation);
        return attack === 'swap'
          ? no(`${explanation} A swap is too short for this much noise.`)
          : unlucky(explanation);
      },
      hints: [
        'A swap is short, but a multiplication lasts over a thousand cycles. Which input makes some multiplications work on zeros?',
      ],
      solution: 'low-order',
      mistake: 'swap',
    }),
    step({
      id: 'ends',
      title: 'Check what comes in and goes out',
      task: {
        kind: 'choice',
        prompt: 'Choose a design that stops both attacks, for under 20% more cycles.',
        options: {
          none: 'Stop at once on any alarm, but check nothing',
          ends: 'Check the input and the result, but not each step',
          every: 'Check the input, each step and the result',
        },
      },
      bench: (guard = 'none') => ({ devices: [device(LADDER.name, GUARDS[guard])], analysis: 'point-fault' }),
      async judge(_guard, results) {
        const { confirmed, explanation } = lastFrame(results.side, 'scalar');
        if (confirmed) return no(`The faults still gave the key. Without a check, no alarm is ever raised.`);
        if ((await attackAlso(results, 'low-order')).confirmed)
          return no('The faults failed, but a point of low order gave the key.');
        const guarded = await callWith(results);
        const plain = await callWith(results, { switches: {} });
        const price = `${overhead(guarded.cycles, plain.cycles)} more modelled cycles`;
        return guarded.cycles < 1.2 * plain.cycles
          ? yes(`${explanation} A point of low order failed too. That costs ${price}.`)
          : no(`Both attacks failed, but that costs ${price}.`);
      },
      hints: ['One attack needs a bad input to be accepted. The other needs a wrong result to be given out.'],
      solution: 'ends',
      mistake: 'every',
    }),
    step({
      id: 'witness',
      title: 'A witness in every step',
      task: { kind: 'range', prompt: 'Mark the part of this checked step that predicts the witness.' },
      bench: () => ({ devices: [CHECKED], analysis: 'trace', window: 'ladder_checked_pair' }),
      scope: { details: false, initialView: 'smoothed' },
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'ladder_predict', {
          ladder_step: 'That is an ordinary step, which the plain ladder has too.',
          ladder_double:
            'That doubling makes the witness. The prediction computes the same point a second time, later on.',
          ladder_compare: 'That compares the witness with its prediction, which is made just before.',
        }),
      hints: ['The ribbon above the trace names the functions.'],
      solution: callOf('ladder_predict'),
      mistake: callOf('ladder_double'),
    }),
    step({
      id: 'price',
      title: 'The price',
      task: {
        kind: 'number',
        prompt: 'Press Run. By how much does checking every step lengthen the call?',
        unit: '%',
        least: 0,
        most: 1000,
        fractions: true,
      },
      bench: () => ({ devices: [LADDER, CHECKED], analysis: 'cycles' }),
      judge(percent, results) {
        const more = percentMore(results);
        return Math.abs(percent - more) <= 3
          ? yes(`${more}% more modelled cycles, including the check of the input.`)
          : no(
              `It is ${percent > more ? 'less' : 'more'} than that. Divide the extra cycles by the plain ladder’s.`,
            );
      },
      hints: ['The first line under each device gives its cycles.'],
      solution: percentMore,
      mistake: 174,
    }),
    step({
      id: 'swap',
      title: 'A fault that keeps the points valid',
      task: {
        kind: 'choice',
        prompt: 'Choose the fault that reads the key of the checked ladder.',
        options: {
          'point-fault': 'Flip a bit of the input’s x, near the last step',
          'skip-swap': 'Skip the swap before one of the steps',
        },
      },
      bench: (analysis = 'point-fault') => ({
        devices: [CHECKED],
        analysis,
        window: PREVIEW,
      }),
      judge: judgeKeyRead,
      hints: ['Which of these faults sometimes changes nothing at all?'],
      solution: 'skip-swap',
      mistake: 'point-fault',
    }),
  ],
};
