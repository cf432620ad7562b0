// The same analysis as pairing-cpa, within one trace. A Miller loop multiplies one x by 140 known values, which
// are enough; and the two shares of one call add up to the key, however they are refreshed afterwards.
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { firstTrace } from '../../../../techniques/segments.ts';
import { findLoops, learnLine } from '../../lines.ts';
import { learnMultiplier } from '../../multiplier.ts';
import { PointSearch, type Secret } from '../../point-search.ts';
import { openVictim } from '../../secret.ts';

const METHOD = {
  spent: 'traces',
  guessed: 'The limbs of x, a byte at a time, for the point of each pairing in one trace.',
  predicted:
    'The weights of the words of x times the lowest limb of each line of the loop, which the input gives.',
} as const;

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const victim = await openVictim(context);
  const multiplier = await learnMultiplier(victim);
  const [{ read, offsets }, trace] = await Promise.all([
    learnLine(victim, multiplier),
    firstTrace(context.target),
  ]);
  const loops = await findLoops(victim, multiplier, offsets, trace);
  const lines = [...victim.bn.lines(trace.input, victim.device.kind === 'mac')];

  // A blinded point is (rx, ry, r), and its r meets the lines too.
  const coordinates = victim.switches.blindPoint === 'true' ? (['x', 'z'] as const) : (['x'] as const);
  const points = loops.map((starts, loop) =>
    coordinates.map((coordinate): Secret => ({
      name: victim.device.keeps ? `the ${loop === 0 ? 'first' : 'second'} share’s ${coordinate}` : coordinate,
      observations: lines.flatMap((line, index) => read(trace, starts[index] ?? 0, line, coordinate)),
    })),
  );
  const search = new PointSearch(context, victim, multiplier, METHOD, points.flat());
  if (loops.length < (victim.device.keeps ? 2 : 1)) {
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
