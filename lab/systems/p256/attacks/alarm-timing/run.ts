// Only a doubling checks its point. So a point that is spoilt as a block begins raises the alarm in that block if it
// is a doubling, and one block later if it is an addition. A device that stops there tells a stopwatch which it was.
import { itemAt } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { attackByFaults, type FaultSession, type FaultSteps } from '../../../curves/fault-session.ts';
import { BLOCK_AXIS, BLOCK_KINDS, findBlocks, readBlocks } from '../../blocks.ts';

/** The lowest bit of Y. In either kind of block, Y is first read after the first product. */
const SPOILT = 'flip:running_point+32:0';

async function* readBits(session: FaultSession): FaultSteps {
  const blocks = await findBlocks(session, await session.cleanCall());
  const faultsAt = (start: number): string[] => [`${SPOILT}@c:${start + itemAt(blocks.products, 0)}`];
  const points = session.addPlot({
    title: 'How late each call ended',
    xName: BLOCK_AXIS,
    yName: 'Later than if it were a doubling (blocks)',
    classNames: BLOCK_KINDS,
    threshold: 0.5,
  });
  // The first block is always a doubling, so its call sets the stopwatch.
  const first = itemAt(await session.inject([faultsAt(itemAt(blocks.starts, 0))]), 0);
  return yield* readBlocks(session, blocks, {
    faultsAt,
    isAddition({ cycles }, block) {
      const lateness = (cycles - first.cycles) / blocks.period - block;
      points.push([block, lateness, Number(lateness > 0.5)]);
      return lateness > 0.5;
    },
    how: 'Each call ended either with the block that was struck, or one block later, which marks an addition.',
    unrepeatable:
      'A device that carries on with a random scalar ends at a random time. So does one that blinds its scalar or its point.',
  });
}

export function run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const guessed = 'That a block is a doubling. A fault takes the point off the curve as that block begins.';
  const predicted =
    'The time of the call: it ends with that block. An addition checks nothing, and ends it one block later.';
  return attackByFaults(target, { guessed, predicted }, readBits);
}
