// A loop abort on a point of low order. The odd multiples of x = 1 give the output 1, and the even ones give 0. So each
// call tells the last bit that its loop took, and needs none of the bits before it. A short blind leaves some bare.
import { itemAt } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { attackByFaults, type FaultSession, type FaultSteps } from '../../../curves/fault-session.ts';
import { readBySafeErrors } from '../../../curves/safe-errors.ts';
import { abortsOf } from '../../aborts.ts';

async function* readBits(session: FaultSession): FaultSteps {
  session.point = { x: 1n, y: 0n };
  // Every key is even, so a whole loop gives 0. An abort always saves time, which therefore says nothing.
  const baseline = { clean: itemAt(await session.send([[]]), 0), isSteady: false };
  const aborts = (await abortsOf(session.target)).reverse();
  const probes = session.unread.map((position) => ({ position, faults: [itemAt(aborts, position)] }));
  return yield* readBySafeErrors(session, baseline, probes, {
    allHarmful: 'So the faults did not end the loop where they were aimed.',
    unrepeatable:
      'The scalar may be blinded, so that each call has other bits. Or the faults miss their steps.',
  });
}

export function run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const guessed = 'That a bit is 0. A fault clears the loop’s index in that bit’s step.';
  const predicted = 'The output 0, which every even multiple of the point x = 1 gives.';
  return attackByFaults(target, { guessed, predicted }, readBits);
}
