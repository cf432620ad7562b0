// The same analysis as pairing-cpa, within one trace. A Miller loop multiplies one x by 140 known values, which
// are enough; and the two shares of one call add up to the key, however they are refreshed afterwards.
import { itemAt } from '../../../../../common/arrays.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { firstTrace } from '../../../../techniques/segments.ts';
import { findLoops, learnLine } from '../../lines.ts';
import { learnMultiplier } from '../../multiplier.ts';
import { type Coordinate, PointSearch } from '../../point-search.ts';
import { linesOf, openPairing } from '../../secret.ts';

const METHOD = {
  spent: 'traces',
  guessed: 'The limbs of x, a byte at a time, for the point of each pairing in one trace.',
  predicted:
    'The weights of the words of x times the lowest limb of each line of the loop, which the input gives.',
} as const;

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const pairing = await openPairing(context);
  const multiplier = await learnMultiplier(pairing);
  const [{ read, offsets }, trace] = await Promise.all([
    learnLine(pairing, multiplier),
    firstTrace(pairing.target),
  ]);
  const loops = await findLoops(pairing, multiplier, offsets, trace);
  const lines = [...linesOf(pairing, trace.input)];

  // A blinded point is (rx, ry, r), and its r meets the lines too.
  const coordinates = pairing.switches.blindPoint === 'true' ? (['x', 'z'] as const) : (['x'] as const);
  const points = loops.map((starts, loop) => {
    const share = loop === 0 ? 'first' : 'second';
    return coordinates.map((coordinate): Coordinate => ({
      name: pairing.device.keeps ? `the ${share} share’s ${coordinate}` : coordinate,
      observations: lines.flatMap((line, index) => read(trace, itemAt(starts, index), line, coordinate)),
    }));
  });
  const search = new PointSearch(pairing, multiplier, METHOD, points.flat());
  if (loops.length < (pairing.device.keeps ? 2 : 1)) {
    yield search.step(
      1,
      `The trace shows ${loops.length === 0 ? 'no Miller loop' : 'only one share’s Miller loop'}. It must cover the whole call, in less noise than hides a line.`,
    );
    return;
  }
  const ending = yield* search.attempt(1, 0.5, () =>
    points.map(([x, z]) => (x ? search.candidates(x, z) : [])),
  );
  yield ending ?? search.step(1, search.whyNot('So the lines are not those that the input gives.'));
}
