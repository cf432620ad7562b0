// Reads a ladder's conditional swaps. Whether a step swapped is the XOR of two neighbouring bits of the
// scalar, whatever the points are: so randomising them does not hide it.
import { formatCount } from '../../../../../common/format.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { Target } from '../../../../core/target.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { curveOf, isAlwaysAdd } from '../../curve.ts';
import type { ScalarMethod } from '../../secret.ts';
import { learnSwaps, type SwapReader } from '../../swap-reader.ts';
import { readAverage, readOneTrace } from '../../swap-walk.ts';
import type { attack } from './attack.ts';

function describeUnreadable(target: Target, reader: SwapReader): string {
  const cause =
    target.label?.switches.maskedSwap === 'true'
      ? 'The masked swap never holds a mask of all zeros or all ones.'
      : 'The noise drowns the difference.';
  return `Even on the attacker’s own device, none of ${formatCount(reader.tried)} places in a swap tells whether it swapped, so the readings are guesses. ${cause}`;
}

const PREDICTED = {
  mask: 'A mask of all ones, and the changes that it lets through, draw more power than zeros do.',
  operands:
    'Without a swap, each limb is stored with the weight that it was loaded with; with one, with its partner’s.',
};

export async function* run({
  target,
  options,
  pace,
}: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  const distinguisher = options.read === 'operands' ? 'operands' : 'mask';
  const reader = await learnSwaps(target, distinguisher);
  const method: ScalarMethod = {
    format: curveOf(target).format,
    spent: 'traces',
    guessed: `Whether each step swapped its points, which is ${isAlwaysAdd(target) ? 'a bit' : 'the XOR of two neighbouring bits'} of the scalar.`,
    predicted: PREDICTED[distinguisher],
  };
  const ladder = { target, method, reader, unreadable: describeUnreadable(target, reader) };
  yield* options.read === 'averaged' ? readAverage(ladder, pace) : readOneTrace(ladder, pace === 'watched');
}
