// Biehl, Meyer and Müller's invalid curve. The formulas never read b, so a point of another curve is
// multiplied on that curve. If its order has small factors, the output gives the key modulo each of them.
import { itemAt } from '../../../../../common/arrays.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { Answer } from '../../../../core/target.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { type Affine, isOn } from '../../../curves/affine.ts';
import {
  attackByFaults,
  type FaultSession,
  type FaultSteps,
  isZeros,
} from '../../../curves/fault-session.ts';
import { toBits } from '../../../curves/secret.ts';
import { P256, P256_FIRMWARE, readPoint } from '../../curve.ts';
import type { attack } from './attack.ts';
import { findInvalidPoint, type InvalidPoint, type Route } from './invalid-points.ts';
import { type Factor, join, logarithm, sizeOf, WEAK_CURVES } from './weak-curves.ts';

const KEY_BITS = 256;
/** A faulted call is tried so many times for each curve, since a glitcher may miss. */
const FAULTED_TRIES = 8;

const METHODS: Record<Route, string> = {
  chosen: 'The input is a point of a weak curve.',
  point: 'The input is valid, and a flipped bit then moves it to a weak curve.',
  parameter: 'The input is valid, and a flipped bit of the parameter a makes its curve a weak one.',
};

const nameOf = ([base, exponent]: Factor): string =>
  exponent > 1 ? `${base}^${exponent}` : formatCount(Number(base));

function explainFailure({ description }: InvalidPoint, answer: Answer): string {
  if (!answer.output) return `${description} crashed the device.`;
  if (isZeros(answer)) return `${description} brought zeros: the device noticed, and kept its result back.`;
  if (isOn(P256, readPoint(answer.output)))
    return `${description} brought a point of P-256 itself, which has no small subgroup. The device noticed and hid that, or the fault had no effect.`;
  return `${description} brought a point of neither P-256 nor the weak curve. The device has computed on some other curve, as it does when it blinds the point.`;
}

/** The output, if it lies on the weak curve; or else why it does not. */
async function sendInvalid(
  session: FaultSession,
  invalid: InvalidPoint,
  cycle: number,
): Promise<Affine | string> {
  const faults = invalid.effects.map((effect) => `${effect}@c:${cycle}`);
  for (let tries = 1; ; tries++) {
    const answer = itemAt(await session.send([faults], invalid.input), 0);
    // Zeros would pass for a point of the curve with b = 0.
    const point = answer.output && !isZeros(answer) ? readPoint(answer.output) : null;
    if (point && isOn(invalid.curve, point)) return point;
    if (faults.length === 0 || isZeros(answer) || tries === FAULTED_TRIES)
      return explainFailure(invalid, answer);
  }
}

async function* readRemainders(session: FaultSession, route: Route): FaultSteps {
  const points = session.addPlot({
    title: 'How much of the key the small subgroups have given',
    xName: 'Subgroups solved (count)',
    yName: 'Product of their orders (bits)',
    classNames: WEAK_CURVES.map(({ b }) => `the curve with b = ${b}`),
    threshold: KEY_BITS,
  });
  const findings: ScalarStep['findings'] = [];
  session.findings = findings;
  session.progress = 0;
  // After any test of the input, and before the point is first used.
  const uses = ['blind_point', 'projective_scale', P256_FIRMWARE.loaded(session.target)];
  const cycle = route === 'chosen' ? 0 : await session.firstArrival(...uses);

  let known = { value: 0n, modulus: 1n };
  for (const [index, weak] of WEAK_CURVES.entries()) {
    const invalid = findInvalidPoint(route, weak);
    const output = await sendInvalid(session, invalid, cycle);
    if (typeof output === 'string') return { explanation: output };
    yield `${invalid.description} brought a point of the weak curve with b = ${weak.b}.`;

    for (const factor of weak.factors) {
      const value = logarithm(invalid.curve, invalid.base, output, factor);
      if (value === undefined) return session.fail('The output is no multiple of the point that was sent.');
      known = join(known, { value, modulus: sizeOf(factor) });
      const size = Math.log2(Number(known.modulus));
      // Only a power of 2 shows as bits before the end.
      if (factor[0] === 2n) session.bits.set(toBits(value, factor[1]));
      findings.push({ b: Number(weak.b), modulus: nameOf(factor), remainder: String(value) });
      points.push([findings.length, size, index]);
      session.progress = size / KEY_BITS;
      yield `The key is ${value} modulo ${nameOf(factor)}. The remainders so far are worth ${Math.round(size)} bits.`;
    }
  }

  session.bits.set(toBits(known.value, KEY_BITS));
  const ending = await session.conclude(
    `${findings.length} remainders from ${session.calls} calls join into one scalar.`,
  );
  return ending.key
    ? ending
    : session.fail(
        'All three outputs lie on the weak curves, but their remainders do not join into the key. Each call has used another scalar: it is blinded.',
      );
}

export function run({ target, options }: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  const { route = 'chosen' } = options;
  const guessed = `${METHODS[route]} The key is guessed modulo each small factor of that curve’s order.`;
  const predicted = 'In the subgroup of that order, just one multiple of the input equals the output.';
  return attackByFaults(target, { guessed, predicted }, (session) => readRemainders(session, route));
}
