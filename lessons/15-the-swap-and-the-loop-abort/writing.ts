import { findDevice } from '../../lab/catalogue.ts';
import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import flowStart from './code/flow.c?raw';
import flowHarness from './code/flow.harness.c?raw';
import flowSolution from './code/flow.solution.c?raw';
import halvesStart from './code/halves.c?raw';
import halvesHarness from './code/halves.harness.c?raw';
import halvesSolution from './code/halves.solution.c?raw';
import refuseStart from './code/refuse.c?raw';
import refuseHarness from './code/refuse.harness.c?raw';
import refuseSolution from './code/refuse.solution.c?raw';

const LADDER = 'x448/ladder';
const FOLDER = 'wasm/crypto/x448';
const UNBLINDED = { randomizePoint: 'true', maskedSwap: 'true' };
const BLINDED = { ...UNBLINDED, blindBits: '256' };
const ALL_FOUR = { ...BLINDED, flowCounter: 'true' };

export const maskedSwap = defence({
  id: 'masked',
  title: 'Mend the swap',
  task: {
    prompt: 'Rewrite `swap_points`, so that one trace no longer shows whether it swapped.',
    path: 'halves.c',
    start: halvesStart,
  },
  device: device(LADDER, BLINDED),
  harness: { [`${FOLDER}/harness.c`]: halvesHarness },
  attack: { analysis: 'swap', traces: 1 },
  // A branch on the bit would only confuse this attack, and give the key to a simpler one.
  rules: { mostCycles: 7_000_000, still: [{ analysis: 'constant-time', options: { vary: 'key' } }] },
  hints: [
    'Call `swap_bits` twice, each time with a mask of 16 ones. The same mask twice changes nothing. A mask and its opposite exchange everything.',
    'No value may be all ones for one bit and all zeros for the other, so do not compute `-bit`. Which mask becomes its own opposite when it is shifted by one place?',
    'Swap with `0x55555555`, and then with `0x55555555u << bit`.',
  ],
  solution: halvesSolution,
});

export const flowCounter = defence({
  id: 'flow',
  title: 'Count the steps',
  task: {
    prompt: 'Fill in the three functions, so that the device gives no result after too few steps.',
    path: 'flow.c',
    start: flowStart,
  },
  device: device(LADDER, UNBLINDED),
  harness: { [`${FOLDER}/harness.c`]: flowHarness },
  attack: { analysis: 'loop-abort', window: 'ladder_step' },
  rules: { mostCycles: 5_000_000 },
  hints: [
    '`bits_left` is 0 after a whole loop, and also after the fault. So you need a second count, which the fault does not touch.',
    'Declare `static uint32_t step_count` above the functions. Set it to 0 before the loop, and add 1 to it after each step.',
    'In `may_answer`, write `return step_count == 448`.',
  ],
  solution: flowSolution,
});

export const refusal = defence({
  id: 'refuse',
  title: 'Refuse the bad inputs',
  task: {
    prompt: 'Change `must_refuse`, so that it is also true for x = 1 and x = −1.',
    path: `${FOLDER}/refuse.c`,
    start: refuseStart,
  },
  device: device(LADDER, ALL_FOUR),
  harness: { [`${FOLDER}/harness.c`]: refuseHarness },
  calls: findDevice(LADDER)
    .calls({ ...ALL_FOUR, field: 'assembly' })
    .map((call) => call.replace('x448_ladder', 'guarded_ladder')),
  attack: { analysis: 'low-order', noise: 20 },
  rules: { mostCycles: 7_000_000, also: [{ options: { point: 'minus-one' } }] },
  hints: [
    'Find an expression in x that is zero for 0, 1 and −1, and for nothing else.',
    'x(x − 1)(x + 1) is x³ − x. That takes two multiplications and one subtraction.',
    'Declare `element cubic`. Multiply x by x into it, multiply it by x again, subtract x, and return `field_is_zero(cubic)`.',
  ],
  solution: refuseSolution,
});
