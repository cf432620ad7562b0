// Yen and Joye's safe error in memory. A uniform block has no dummy operation, but its two kinds read Y for the last
// time in different rows, and both overwrite Y at their end. Between those rows, a fault in Y harms only one kind.
import { itemAt } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { attackByFaults, type FaultSession, type FaultSteps } from '../../../curves/fault-session.ts';
import { hadEffect } from '../../../curves/safe-errors.ts';
import { BLOCK_AXIS, BLOCK_KINDS, findBlocks, readBlocks } from '../../blocks.ts';

/** From wasm/crypto/ecc/p256/schedule.c: a product between those rows, counted from 0, and who still needs Y then. */
const GAPS = {
  projective: { product: 2, isNeededByAddition: false },
  jacobian: { product: 6, isNeededByAddition: true },
};

async function* readBits(session: FaultSession): FaultSteps {
  const isJacobian = session.target.label?.switches.coordinates === 'jacobian';
  const { product, isNeededByAddition } = isJacobian ? GAPS.jacobian : GAPS.projective;
  const clean = await session.cleanCall();
  const blocks = await findBlocks(session, clean);
  const points = session.addPlot({
    title: 'Whether each fault did harm',
    xName: BLOCK_AXIS,
    yName: 'Harm (0 or 1)',
    classNames: BLOCK_KINDS,
  });
  return yield* readBlocks(session, blocks, {
    faultsAt: (start) => [`flip:running_point+32:0@c:${start + itemAt(blocks.products, product)}`],
    isAddition(answer, block) {
      const didHarm = hadEffect(answer, { clean, isSteady: false });
      points.push([block, Number(didHarm), Number(didHarm === isNeededByAddition)]);
      return didHarm === isNeededByAddition;
    },
    how: `The fault did no harm in the ${isNeededByAddition ? 'doublings' : 'additions'}, which had done with Y by then.`,
    unrepeatable:
      'The scalar may be blinded, so that each call has other blocks. Or the faults miss: they are aimed by the clock, which a blinded point upsets.',
  });
}

export function run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const guessed =
    'Whether a block will read the point’s Y again. A fault flips a bit of Y in the middle of that block.';
  const predicted =
    'The output of a clean call, if it does not. Anything else, an alarm too, means that it does.';
  return attackByFaults(target, { guessed, predicted }, readBits);
}
