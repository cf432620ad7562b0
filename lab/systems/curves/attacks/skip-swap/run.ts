// A safe error in a ladder. None of its arithmetic is a dummy, but a swap that leaves its points alone is one. So
// skipping the call of a swap does no harm exactly if that step did not swap.
import { itemAt } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { isAlwaysAdd, swapFunction } from '../../curve.ts';
import { attackByFaults, type Ending, type FaultSession, type FaultSteps } from '../../fault-session.ts';
import { readBySafeErrors } from '../../safe-errors.ts';
import { ownScalar } from '../../second-device.ts';
import { CONFIRMED, confirmScalar, fromBits, toBits } from '../../secret.ts';
import { stepSwaps } from '../../swap-reader.ts';

/** One key in 2^40 ends in more zeros. */
const MOST_ZEROS = 40;

/**
 * After the key's lowest 1 the loop only doubles, and that step's swap may be harmless to skip too. A ladder's tail
 * 100...0 is then read as 011...1, and always-add's as 000...0. Either falls short of the key by a power of 2.
 */
async function mendLowestOne({ target, firmware, bits }: FaultSession): Promise<Ending | undefined> {
  for (let position = 0; position < MOST_ZEROS; position++) {
    const scalar = fromBits(bits) + 2n ** BigInt(position);
    const key = await confirmScalar(target, firmware.format, scalar);
    if (!key) continue;
    bits.set(toBits(scalar, bits.length));
    return {
      key,
      explanation: `Whether each skip did harm gave every bit but the lowest 1, which a short search found. ${CONFIRMED}`,
    };
  }
  return undefined;
}

async function* readBits(session: FaultSession): FaultSteps {
  const { target, firmware } = session;
  // A skipped swap always saves its own time, so only the time of a whole second attempt says anything.
  const baseline = { clean: await session.cleanCall(), isSteady: false };
  const debugged = await session.debug(ownScalar(firmware.format), [swapFunction(target)]);
  const swaps = stepSwaps(target, debugged).reverse();
  const probes = session.unread.map((position) => {
    // The cycle before a function's first belongs to the instruction that calls it.
    const call = debugged.origin + itemAt(swaps, position) - 1;
    return { position, faults: [`skip@c:${call}`] };
  });
  const ending = yield* readBySafeErrors(session, baseline, probes, {
    showsChange: !isAlwaysAdd(target),
    allHarmful: 'So the skips did not land on the calls of the swaps.',
    unrepeatable:
      'The scalar may be blinded, so that each call swaps in other steps. Or the skips miss: each must hit one instruction.',
  });
  const isComplete = session.unread.length === 0;
  return (!ending.key && isComplete && (await mendLowestOne(session))) || ending;
}

export function run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const guessed = 'That a step leaves its two points as they are. A fault skips the call of its swap.';
  const predicted = 'The output of a clean call. Anything else, an alarm too, means that the step swapped.';
  return attackByFaults(target, { guessed, predicted }, readBits);
}
