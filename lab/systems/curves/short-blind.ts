// X448's order is just under 2^448, so a short blind leaves a stretch of the key's high bits as they are.
// An attack reads those as if there were no blind, and must find where they end.
import { isBlinded } from './curve.ts';
import type { Ending, FaultSession } from './fault-session.ts';
import { startingBits } from './secret.ts';

/** A blinded bit gives the same answer so many more times once in 256. */
const REPEATS = 8;

/** The bit just below the stretch may be wrong in nearly every call, so the lowest that hold still are dropped. */
const DROPPED = 2;

/** Takes back the highest bit that changes from call to call, and all below it. Gives the lowest that is kept. */
export function dropBlinded(bits: Int8Array, fixed: Int8Array, changing: number): number {
  const kept = changing < 0 ? 0 : Math.min(changing + DROPPED + 1, bits.length - 1);
  bits.set(fixed.subarray(0, kept));
  return kept;
}

/** Strikes a bit that has been read once more, and says whether it reads the same. */
type Agrees = (position: number) => Promise<boolean>;

async function holdsStill(position: number, agrees: Agrees): Promise<boolean> {
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const isSame = await agrees(position);
    if (!isSame) return false;
  }
  return true;
}

/** Reads the lowest bit so far again. If the blind reaches it, the attack ends with the bits above the blind. */
export async function* checkForBlind(
  { target, bits, firmware }: FaultSession,
  lowest: number,
  agrees: Agrees,
): AsyncGenerator<string, Ending | undefined> {
  if (!isBlinded(target)) return undefined;
  const isSame = await agrees(lowest);
  if (isSame) return undefined;
  yield `Bit ${lowest} read otherwise when it was struck again. Going back up, to the bits that hold still.`;

  let changing = lowest;
  for (
    let position = lowest + 1;
    position < bits.length - 1 && position <= changing + DROPPED + 1;
    position++
  ) {
    const isSteady = await holdsStill(position, agrees);
    if (!isSteady) changing = position;
  }
  const kept = dropBlinded(bits, startingBits(firmware.format), changing);
  return {
    explanation: `Bit ${changing} and those below it change from call to call: the blind reaches them. The ${bits.length - kept} bits from ${kept} up hold still, since the blind is too short. Those are the key’s own, but too few to confirm.`,
  };
}
