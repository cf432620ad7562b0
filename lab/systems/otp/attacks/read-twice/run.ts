// A one-time memory that answers twice gives both labels of a wire, and with them the whole circuit.
import { xor } from '../../../../../wasm/bytes.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { INPUT_BITS, stepOf, takeToken, unlock } from '../../unlocking.ts';
import type { attack } from './attack.ts';

const GUESSED =
  'Each memory is asked for both labels: plainly on one token, and on another with a power cut in the first query.';
const HELD =
  'No memory gave two labels. Each refused a second query, also after a power cut in the first, which only destroyed it.';

export async function* run({
  target,
  options: { memory = 'stuck' },
}: AttackContext<typeof attack>): AsyncGenerator<PointStep, void> {
  const flaw = memory === 'sound' ? undefined : memory;
  const tries = [false, true].slice(0, target.traceCount);
  for (const [index, cut] of tries.entries()) {
    const token = await takeToken(target, flaw);
    const answers = [];
    for (const [at, bit] of INPUT_BITS.entries()) {
      const early = cut ? await token.query(at, 1 - bit, cut) : null;
      const wanted = await token.query(at, bit);
      answers.push({ wanted, other: early ?? (await token.query(at, 1 - bit)) });
    }
    const released = answers.flatMap(({ wanted }) => wanted ?? []);
    const at = answers.findIndex(({ wanted, other }) => wanted && other);
    const { wanted, other } = answers[at] ?? {};
    if (!wanted || !other || released.length < answers.length) continue;
    const origin = `Memory ${at} gave both of its labels${cut ? ', since the power failed before it had set its used bit' : ''}.`;
    yield* unlock(target, {
      token: await token.read(),
      released,
      offset: xor(wanted.label, other.label),
      tokens: index + 1,
      guessed: GUESSED,
      origin,
    });
    return;
  }
  yield stepOf(
    GUESSED,
    tries.length,
    tries.length > 1 ? HELD : 'No memory answered twice. Trying a power cut takes a second token.',
  );
}
