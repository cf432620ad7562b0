import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import fractionStart from './code/fraction.c?raw';
import fractionHarness from './code/fraction.harness.c?raw';
import fractionSolution from './code/fraction.solution.c?raw';

export const randomPoint = defence({
  id: 'randomise',
  title: 'Make the values unpredictable',
  prediction: {
    question: 'With only the blind, will the power of a ladder step still depend on the input?',
    options: ['No: the scalar is different in each call', 'Yes: the step still computes with x'],
    right: 1,
  },
  task: {
    prompt: 'Fill in `randomise`, so that the first ladder step passes the test.',
    path: 'wasm/crypto/x448/fraction.c',
    start: fractionStart,
  },
  device: device('x448/ladder', { randomizePoint: 'true', blindBits: '256' }),
  harness: { 'wasm/crypto/x448/harness.c': fractionHarness },
  attack: { analysis: 'tvla', window: 'ladder_step', traces: 200 },
  // The student's code comes before the window, and so has no work to move out of it.
  rules: { mostCycles: 6_000_000, trustsWindow: true },
  hints: [
    'The fraction x / z must keep its value, while both of its numbers change in every call.',
    'Multiply both by `lambda`. The first line is `field.multiply(x, x, lambda)`.',
  ],
  solution: fractionSolution,
});
