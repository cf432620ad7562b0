// Two tokens with one garbling are a memory that can be read twice, however sound each is.
import { itemAt } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import type { Released } from '../../memories.ts';
import { INPUT_BITS, takeToken, unlock } from '../../unlocking.ts';

export async function* run({ target }: AttackContext): AsyncGenerator<PointStep, void> {
  if (target.traceCount < 2) throw new UserError('reuse needs two tokens.');
  const token = await takeToken(target);
  const second = await takeToken(target);
  const released = (await Promise.all(INPUT_BITS.map((bit, at) => token.query(at, bit)))) as Released[];
  const other = (await second.query(0, 1 - itemAt(INPUT_BITS, 0))) as Released;
  yield* unlock(target, {
    token: await token.read(),
    released,
    tokens: 2,
    offset: xor((released[0] as Released).label, other.label),
    guessed: 'Memory 0 of one token and that of another are asked for opposite bits.',
    origin: 'Two tokens gave two labels for the same input.',
  });
}
