import { mod } from '@noble/curves/abstract/modular.js';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { P256, P256_FIRMWARE, readPoint } from '../../lab/systems/p256/curve.ts';
import { bitsRight, callWith, overhead, PREVIEW } from '../faulting.ts';
import { device, lastFrame, no, unlucky, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { checkedAnswer, onCurve } from './writing.ts';

const PLAIN = device('p256/double-and-add');
const UNIFORM = device('p256/uniform');
const ATTACK = { devices: [PLAIN], analysis: 'invalid-curve', window: PREVIEW };

const MOST_OVERHEAD = 1.05;
/** The fault comes in the first turn. The key is fixed, so that the limit means the same for everybody. */
const EARLY_FAULT = { key: 'd5'.repeat(32), faults: ['flip:base_point:0@c:30000'], mostCycles: 1_200_000 };

/** The b of the one curve y² = x³ - 3x + b that holds this point, as the number nearest to 0. */
function curveOf(point: Uint8Array): bigint {
  const { x, y } = readPoint(point);
  const { prime } = P256;
  return mod(y * y - x ** 3n + 3n * x + prime / 2n, prime) - prime / 2n;
}

function remainder({ side }: Results, modulus: number): number {
  return Number(lastFrame(side, 'scalar').findings.find((row) => row.modulus === String(modulus))?.remainder);
}

function modulo21(results: Results): number {
  const by3 = remainder(results, 3);
  const by7 = remainder(results, 7);
  return [by7, by7 + 7, by7 + 14].find((each) => each % 3 === by3) ?? 0;
}

/** The cycles of a clean call on the bench's device, and on the same without verification. */
async function price(results: Results): Promise<[checked: number, unchecked: number]> {
  const checked = await callWith(results, { faults: [] });
  const unchecked = await callWith(results, { faults: [], switches: {} });
  return [checked.cycles, unchecked.cycles];
}

export const lesson: Lesson = {
  title: 'Invalid curves and point verification',
  summary:
    'Move a multiplication to a weak curve, and take the key in a few calls. Then make the device check.',
  part: 'Curves and faults',
  minutes: 35,
  sources: ['biehl-2000', 'ciet-2005', 'pohlig-1978', 'lucas-2018'],
  steps: [
    step({
      id: 'other-curve',
      title: 'A point of another curve',
      prediction: {
        question: 'The device is given a point that is not on P-256. What comes out?',
        options: [
          'An error',
          'A point of P-256',
          'A point of the input’s own curve',
          'Two numbers with no link to the input’s curve',
        ],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: 'Take x = 6. Choose y so that the point lies on the curve with b = −2.',
        unit: 'is y',
        least: -1000,
        most: 1000,
      },
      bench: (y = 1) => ({
        devices: [PLAIN],
        analysis: 'trace',
        window: PREVIEW,
        input: toHex(P256_FIRMWARE.encode({ x: 6n, y: mod(BigInt(y), P256.prime) })),
      }),
      scope: { details: false },
      async judge(_y, results) {
        const { input, output } = await callWith(results);
        const sent = curveOf(input);
        const received = curveOf(output ?? input);
        const found = `Your point has b = ${sent}. The device multiplied it by its key, and the output has b = ${received}.`;
        return received === -2n ? yes(found) : no(`${found} You want −2.`);
      },
      hints: ['Put x = 6 and b = −2 into the right-hand side.', 'That makes y² = 216 − 18 − 2.'],
      solution: 14,
      mistake: 15,
    }),
    step({
      id: 'remainders',
      title: 'Small subgroups',
      task: {
        kind: 'number',
        prompt: 'Press Step until you have seen the key modulo 7 and modulo 3. What is it modulo 21?',
        unit: 'is the remainder',
        least: 0,
        most: 20,
      },
      bench: () => ATTACK,
      mostSteps: 7,
      judge(answer, results) {
        const wrong = [7, 3].find((modulus) => answer % modulus !== remainder(results, modulus));
        if (wrong)
          return no(
            `Modulo ${wrong}, ${answer} leaves ${answer % wrong}, but the key leaves ${remainder(results, wrong)}.`,
          );
        return yes(
          `Of the numbers below 21, only ${answer} leaves ${answer % 7} modulo 7 and ${answer % 3} modulo 3.`,
        );
      },
      hints: [
        'The third press of Step gives the remainder modulo 7, and the seventh gives the remainder modulo 3. Back shows an earlier one.',
        'Start from the remainder modulo 7, and keep adding 7 until the remainder modulo 3 fits too.',
      ],
      solution: modulo21,
      mistake: (results) => (modulo21(results) + 7) % 21,
    }),
    step({
      id: 'calls',
      title: 'The whole key',
      task: {
        kind: 'number',
        prompt: 'How many calls should the attack be allowed? Ask for no more than you need.',
        unit: 'calls',
        least: 1,
        most: 1000,
      },
      bench: (calls = 1) => ({ ...ATTACK, traces: calls }),
      judge(calls, { side }) {
        const { confirmed, traces, evidence } = lastFrame(side, 'scalar');
        const worth = `The remainders are worth ${Math.round(evidence[0]?.y.at(-1) ?? 0)} bits`;
        if (!confirmed) return no(`${worth}, and the key has 256.`);
        if (calls > traces)
          return no(
            `The key fell after only ${traces} calls. One output serves for all of its curve’s factors.`,
          );
        return yes(`${worth}. Joined, they give the device’s public key.`);
      },
      hints: [
        'One call gives all the remainders of one curve.',
        'Add up the curves’ bits until you pass 256.',
      ],
      solution: 3,
      mistake: 1,
    }),
    onCurve,
    step({
      id: 'fault',
      title: 'Past the check of the input',
      prediction: {
        question: 'Only points of P-256 now reach the device. Is that enough?',
        options: ['Yes: multiples of such a point stay on P-256', 'No: the point can leave the curve later'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the fault that breaks both devices.',
        options: {
          parameter: 'Flip a bit of the curve’s parameter `a`',
          point: 'Flip a bit of the input point’s `x`',
        },
      },
      bench: (route = 'parameter') => ({
        ...ATTACK,
        devices: [PLAIN, device(UNIFORM.name, { verifyEvery: '0' })],
        options: { route },
      }),
      judge(_route, { sides }) {
        const [first, second] = sides.map((side) => lastFrame(side, 'scalar'));
        if (first?.confirmed && second?.confirmed)
          return yes(
            `Both keys fell, to ${first.traces} valid points each, with one flipped bit in each call.`,
          );
        return no(
          'Double-and-add fell: its doubling reads `a` from memory, so the flip changed the curve. But the uniform code gave right results, because it never reads that variable.',
        );
      },
      hints: [
        'A fault in a variable matters only if the code reads it.',
        'Every addition reads the input point.',
      ],
      solution: 'point',
      mistake: 'parameter',
    }),
    checkedAnswer,
    step({
      id: 'period',
      title: 'How soon is soon enough?',
      task: {
        kind: 'number',
        prompt:
          'Choose D so that the faulted call ends within 1,200,000 cycles, and the checks make a clean call less than 5% longer.',
        unit: 'doublings between checks',
        least: 1,
        most: 256,
      },
      bench: (period = 64) => ({
        devices: [device(PLAIN.name, { verifyEvery: String(period), onAlarm: 'stop' })],
        analysis: 'trace',
        key: EARLY_FAULT.key,
        faults: EARLY_FAULT.faults,
      }),
      scope: { details: false },
      async judge(_period, results) {
        const { cycles } = await callWith(results);
        const [checked, unchecked] = await price(results);
        const found = `The faulted call ended after ${formatCount(cycles)} modelled cycles, and a clean one costs ${overhead(checked, unchecked)} more.`;
        if (cycles > EARLY_FAULT.mostCycles) return no(`${found} Check more often.`);
        return checked < MOST_OVERHEAD * unchecked ? yes(found) : no(`${found} Check less often.`);
      },
      hints: [
        'Try D = 1 first. Each time that you double D, the checks cost about half as much.',
        'Each turn before the alarm takes about 33,000 cycles, and ending the call takes about 450,000.',
      ],
      solution: 12,
      mistake: 1,
    }),
    step({
      id: 'values',
      title: 'What the check itself leaks',
      prediction: {
        question:
          'A doubling and an addition run the same instructions in the same cycles. Can one trace tell them apart?',
        options: ['No: equal code gives equal traces', 'Yes: they work on different values'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose how to read one trace of the uniform code.',
        options: {
          shapes: 'Compare the length and the shape of each block',
          values: 'Compare the power in one chosen row of each block',
        },
      },
      bench: (reads = 'shapes') => ({ devices: [UNIFORM], analysis: 'spa', options: { reads } }),
      judge(reads, { side }) {
        const { confirmed, explanation } = lastFrame(side, 'scalar');
        if (confirmed)
          return yes(`One trace gave all ${bitsRight(side)} bits, and they give the device’s public key.`);
        return reads === 'values' ? unlucky(explanation) : no(explanation);
      },
      hints: [
        'What is V, whenever the point is on the curve?',
        'Power follows the number of ones in a value.',
      ],
      solution: 'values',
      mistake: 'shapes',
    }),
  ],
};
