import { P256, P256_FIRMWARE, pointAt } from '../../lab/systems/p256/curve.ts';
import { defence } from '../defending.ts';
import { PREVIEW } from '../faulting.ts';
import { device } from '../judging.ts';
import answerStart from './code/answer.c?raw';
import answerHarness from './code/answer.harness.c?raw';
import answerSolution from './code/answer.solution.c?raw';
import onCurveStart from './code/on-curve.c?raw';
import onCurveHarness from './code/on-curve.harness.c?raw';
import onCurveSolution from './code/on-curve.solution.c?raw';

const PLAIN = device('p256/double-and-add');
const ATTACK = { analysis: 'invalid-curve', window: PREVIEW };
const FOLDER = 'wasm/crypto/ecc/p256';

/** It refuses every point that is not on the curve, which the starting code need not do. */
const VERIFYING = device(PLAIN.name, { verifyEvery: 'ends', onAlarm: 'stop' });

/** A point whose curve differs from P-256 only in this bit of b. A check of some of the words lets it through. */
function nearlyOnCurve(bit: bigint): Uint8Array {
  for (let x = 1n; ; x++) {
    const point = pointAt({ ...P256, b: P256.b ^ (1n << bit) }, x);
    if (point) return P256_FIRMWARE.encode(point);
  }
}

export const onCurve = defence({
  id: 'on-curve',
  title: 'Check the point',
  task: {
    prompt: 'Finish `is_on_curve`, so that it is true only for points of P-256.',
    path: `${FOLDER}/on-curve.c`,
    start: onCurveStart,
  },
  device: PLAIN,
  harness: { [`${FOLDER}/harness.c`]: onCurveHarness },
  attack: ATTACK,
  rules: {
    mostCycles: 10_000_000,
    reference: VERIFYING,
    cases: (draw) =>
      [0n, 240n].map((bit) => ({
        description: `a point of a curve whose b differs only in bit ${bit}`,
        values: { ...draw(), input: nearlyOnCurve(bit) },
        isInvalid: true,
      })),
  },
  hints: [
    '`left` already holds y². Declare `field right`, and build x³ − 3x + b in it, one operation on each line.',
    'Two multiplications give x³. Subtract x three times, and add `curve_b`.',
    'End with `return !field_differs(left, right)`.',
  ],
  solution: onCurveSolution,
});

export const checkedAnswer = defence({
  id: 'verify',
  title: 'Verify the result',
  task: {
    prompt: 'Change `answer`, so that the flipped bit no longer gives the key away.',
    path: `${FOLDER}/answer.c`,
    start: answerStart,
  },
  device: PLAIN,
  harness: { [`${FOLDER}/harness.c`]: answerHarness },
  attack: { ...ATTACK, options: { route: 'point' } },
  rules: { mostCycles: 10_000_000 },
  hints: [
    'The fault changes a copy of the point, so `point` itself still passes every test. What does the attacker need to see?',
    'The result lies on the same weak curve as the faulted point.',
    'Make the last line `return is_on_curve(result)`.',
  ],
  solution: answerSolution,
});
