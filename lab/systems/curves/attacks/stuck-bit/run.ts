// A safe error in the scalar itself. Forcing a bit to 0 changes nothing if it was 0, so the device has
// nothing to detect; and if it was 1, even an alarm tells so.
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { attackByFaults, type FaultSession, type FaultSteps } from '../../fault-session.ts';
import { describeStruck } from '../../options.ts';
import { readBySafeErrors, takeBaseline } from '../../safe-errors.ts';
import type { attack } from './attack.ts';

async function* readBits(session: FaultSession, strike?: string): FaultSteps {
  const baseline = await takeBaseline(session);
  const clear = await session.aimAtScalar('clear', strike);
  const probes = session.unread.map((position) => ({ position, faults: [clear(position)] }));
  return yield* readBySafeErrors(session, baseline, probes, {
    allHarmful: 'So none of them met a bit that was 0 already.',
    unrepeatable:
      'Either the scalar is blinded, so that each call has other bits, or the glitcher does not always hit.',
  });
}

export function run({
  target,
  options: { strike },
}: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  const guessed = `That a bit is 0. A fault forces it to 0 in ${describeStruck(strike)}.`;
  const predicted =
    'The output and the time of a clean call. Anything else, an alarm too, means that it was 1.';
  return attackByFaults(target, { guessed, predicted }, (session) => readBits(session, strike));
}
