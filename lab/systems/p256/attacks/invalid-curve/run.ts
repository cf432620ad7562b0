// Biehl, Meyer and Müller's invalid curve. The formulas never read b, so a point of another curve is
// multiplied on that curve. If its order has small factors, the output gives the key modulo each of them.
import { formatCount } from '../../../../../common/format.ts';
import type { Chosen } from '../../../../core/options.ts';
import type { Answer } from '../../../../core/target.ts';
import { type Affine, isOn } from '../../../curves/affine.ts';
import { type Campaign, Chart, type Course, faultAttack, isZeros } from '../../../curves/campaign.ts';
import { toBits } from '../../../curves/secret.ts';
import { P256, P256_FIRMWARE, readPoint } from '../../curve.ts';
import type { attack } from './attack.ts';
import { findLure, type Lure, type Route } from './lures.ts';
import { type Factor, join, logarithm, sizeOf, WEAK_CURVES } from './weak-curves.ts';

const KEY_BITS = 256;
/** For each curve, since a glitcher may miss. */
const FAULTED_TRIES = 8;

const METHODS: Record<Route, string> = {
  chosen: 'The input is a point of a weak curve.',
  point: 'The input is valid, and a flipped bit then moves it to a weak curve.',
  parameter: 'The input is valid, and a flipped bit of the parameter a makes its curve a weak one.',
};

const nameOf = ([base, exponent]: Factor): string =>
  exponent > 1 ? `${base}^${exponent}` : formatCount(Number(base));

function explainMiss({ description }: Lure, answer: Answer): string {
  if (!answer.output) return `${description} crashed the device.`;
  if (isZeros(answer)) return `${description} brought zeros: the device noticed, and kept its result back.`;
  if (isOn(P256, readPoint(answer.output)))
    return `${description} brought a point of P-256 itself, which has no small subgroup. The device noticed and hid that, or the fault had no effect.`;
  return `${description} brought a point of neither P-256 nor the weak curve. The device has computed on some other curve, as it does when it blinds the point.`;
}

/** The output, if it lies on the weak curve; or else why it does not. */
async function spring(campaign: Campaign, lure: Lure, cycle: number): Promise<Affine | string> {
  const faults = lure.effects.map((effect) => `${effect}@c:${cycle}`);
  for (let tries = 1; ; tries++) {
    const [answer] = (await campaign.send([faults], lure.input)) as [Answer];
    // Zeros would pass for a point of the curve with b = 0.
    const point = answer.output && !isZeros(answer) ? readPoint(answer.output) : null;
    if (point && isOn(lure.curve, point)) return point;
    if (faults.length === 0 || isZeros(answer) || tries === FAULTED_TRIES) return explainMiss(lure, answer);
  }
}

async function* course(campaign: Campaign, { route = 'chosen' }: Chosen<typeof attack.options>): Course {
  const chart = new Chart({
    title: 'How much of the key the small subgroups have given',
    xName: 'Subgroups solved (count)',
    yName: 'Product of their orders (bits)',
    classNames: WEAK_CURVES.map(({ b }) => `the curve with b = ${b}`),
    threshold: KEY_BITS,
  });
  const findings: NonNullable<Campaign['findings']> = [];
  Object.assign(campaign, { charts: [chart], findings, progress: 0 });
  // After any test of the input, and before the point is first used.
  const uses = ['blind_point', 'projective_scale', P256_FIRMWARE.loaded(campaign.target)];
  const cycle = route === 'chosen' ? 0 : await campaign.firstArrival(...uses);

  let known = { value: 0n, modulus: 1n };
  for (const [index, weak] of WEAK_CURVES.entries()) {
    const lure = findLure(route, weak);
    const output = await spring(campaign, lure, cycle);
    if (typeof output === 'string') return { explanation: output };
    yield `${lure.description} brought a point of the weak curve with b = ${weak.b}.`;

    for (const factor of weak.factors) {
      const value = logarithm(lure.curve, lure.base, output, factor);
      if (value === undefined) return campaign.fail('The output is no multiple of the point that was sent.');
      known = join(known, { value, modulus: sizeOf(factor) });
      const size = Math.log2(Number(known.modulus));
      // Only a power of 2 shows as bits before the end.
      if (factor[0] === 2n) campaign.bits.set(toBits(value, factor[1]));
      findings.push({ b: Number(weak.b), modulus: nameOf(factor), remainder: String(value) });
      chart.add(findings.length, size, index);
      campaign.progress = size / KEY_BITS;
      yield `The key is ${value} modulo ${nameOf(factor)}. The remainders so far are worth ${Math.round(size)} bits.`;
    }
  }

  campaign.bits.set(toBits(known.value, KEY_BITS));
  const ending = await campaign.conclude(
    `${findings.length} remainders from ${campaign.calls} calls join into one scalar.`,
  );
  return ending.key
    ? ending
    : campaign.fail(
        'All three outputs lie on the weak curves, but their remainders do not join into the key. Each call has used another scalar: it is blinded.',
      );
}

export const run = faultAttack<typeof attack>({
  method: ({ route = 'chosen' }) => ({
    guessed: `${METHODS[route]} The key is guessed modulo each small factor of that curve’s order.`,
    predicted: 'In the subgroup of that order, just one multiple of the input equals the output.',
  }),
  course,
});
