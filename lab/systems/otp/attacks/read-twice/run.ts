// A one-time memory that answers twice gives both labels of a wire, and with them the whole circuit.
import { xor } from '../../../../../wasm/bytes.ts';
import type { Attack, AttackContext } from '../../../../core/attack.ts';
import type { PointStep } from '../../../../core/steps.ts';
import { FLAWS } from '../../memories.ts';
import { INPUT_BITS, isOneTimeAes, stepOf, tokensOf, unlock } from '../../unlocking.ts';

const GUESSED =
  'Each memory is asked for both labels: plainly on one token, and on another with a power cut in the first query.';
const HELD =
  'No memory gave two labels. Each refused a second query, also after a power cut in the first, which only destroyed it.';

async function* run({
  target,
  options: { memory = 'stuck' },
}: AttackContext): AsyncGenerator<PointStep, void> {
  const issue = tokensOf('read-twice', target);
  const flaw = FLAWS.find((each) => each === memory);
  const tries = [false, true].slice(0, target.traceCount);
  for (const [index, cut] of tries.entries()) {
    const token = await issue(flaw);
    const answers = INPUT_BITS.map((bit, at) => {
      const early = cut ? token.memories.query(at, 1 - bit, { cut }) : null;
      const wanted = token.memories.query(at, bit);
      return { wanted, other: early ?? token.memories.query(at, 1 - bit) };
    });
    const released = answers.flatMap(({ wanted }) => wanted ?? []);
    const at = answers.findIndex(({ wanted, other }) => wanted && other);
    const { wanted, other } = answers[at] ?? {};
    if (!wanted || !other || released.length < answers.length) continue;
    const story = `Memory ${at} gave both of its labels${cut ? ', since the power failed before it had set its used bit' : ''}.`;
    yield* unlock(target, {
      token,
      released,
      offset: xor(wanted.label, other.label),
      tokens: index + 1,
      guessed: GUESSED,
      story,
    });
    return;
  }
  yield stepOf(
    GUESSED,
    tries.length,
    tries.length > 1 ? HELD : 'No memory answered twice. Trying a power cut takes a second token.',
  );
}

export const attack: Attack<PointStep> = {
  name: 'read-twice',
  title: 'Read a memory twice',
  summary: 'takes both labels from a faulty one-time memory, and reads the key off the garbled tables',
  fits: isOneTimeAes,
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 2,
  options: {
    memory: {
      values: [...FLAWS, 'sound'],
      help: 'the token’s flaw: one used bit that never sets (default), used bits that set after the answer, or none',
    },
  },
  run,
};
