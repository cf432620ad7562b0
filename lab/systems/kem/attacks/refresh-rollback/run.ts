// Breaks BEG-KEM through its refresh. One trace spells out t, and so the Z of [t]G1; the addition that follows
// multiplies a share's x by Z^2. Cutting the power before the new shares are stored keeps that x the same.
import { itemAt, upTo } from '../../../../../common/arrays.ts';
import type { PointStep } from '../../../../core/steps.ts';
import { requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { learnScalarReader, plotTurns, scalarOf } from '../../../pairing/double-and-add.ts';
import { learnMultiplier, type Observation } from '../../../pairing/multiplier.ts';
import { PointSearch } from '../../../pairing/point-search.ts';
import { chosenInput, openPairing } from '../../../pairing/secret.ts';

const METHOD = {
  spent: 'calls',
  guessed:
    'The limbs of each share’s x, a byte at a time. Each call loses its power before it can store new shares.',
  predicted:
    'The weights of the words of x times Z², where Z comes from the scalar that the same trace spells out.',
} as const;

/** A scalar of 254 bits has far more operations than this, and no look-alike has as many. */
const FEWEST_OPERATIONS = 100;

/** With no scalar in this many refreshes, the attack gives up. */
const TRIAL_CALLS = 4;

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const { target } = context;
  const pairing = await openPairing(context);
  const session = await requireSession(target);
  const [multiplier, reader] = await Promise.all([learnMultiplier(pairing), learnScalarReader(pairing)]);
  const input = chosenInput(pairing, 0);
  const scheme = pairing.device.variant ?? '';
  const halves = ['first', 'second'].map((half) => ({
    window: `${scheme}_${half}_refresh`,
    secret: { name: `the ${half} share’s x`, observations: new Array<Observation>() },
  }));
  const search = new PointSearch(
    pairing,
    multiplier,
    METHOD,
    halves.map(({ secret }) => secret),
  );

  let calls = 0;
  const isHopeless = (): boolean =>
    search.evidence.length === 0 && calls >= Math.min(TRIAL_CALLS, target.traceCount);
  const steps = search.acrossTraces(async ({ from, to }) => {
    for (const { window, secret } of halves) {
      const cuts = upTo(to - from).map(() => ({ input, window }));
      for await (const samples of session.interrupt(cuts)) {
        if (isHopeless()) return;
        calls++;
        const wave = { samples, scale: target.scale };
        const operations = reader.read(wave);
        const last = operations.pop();
        if (!last?.isAddition || operations.length < FEWEST_OPERATIONS) continue;
        const known = itemAt(pairing.bn.multiplyGenerator(scalarOf(operations)).zSquared, 0);
        const observation = multiplier.observe(wave, last.start + reader.toProductOfX, known);
        if (observation) secret.observations.push(observation);
        search.evidence[0] = plotTurns('The scalar of the latest refresh', operations);
      }
    }
  }, 'So the scalars were misread, or the shares did move.');

  for await (const step of steps) {
    if (isHopeless()) {
      yield search.step(
        calls,
        `None of ${calls} refreshes shows doublings and additions, as a second device’s multiplication does. Without a scalar the added point is unknown, so no product has a known factor.`,
      );
      return;
    }
    yield step;
  }
}
