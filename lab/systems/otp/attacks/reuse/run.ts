// Two tokens with one garbling are a memory that can be read twice, however sound each is.
import { UserError } from '../../../../../common/errors.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import type { Attack } from '../../../../core/attack.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { Released } from '../../memories.ts';
import { INPUT_BITS, isOneTimeAes, tokensOf, unlock } from '../../unlocking.ts';

export const attack: Attack<PointStep> = {
  name: 'reuse',
  title: 'Two tokens, one garbling',
  summary: 'asks two tokens for opposite labels of one wire, in case the sender has garbled only once',
  fits: isOneTimeAes,
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 2,
  options: {},
  async *run({ target }) {
    const issue = tokensOf('reuse', target);
    if (target.traceCount < 2) throw new UserError('reuse needs two tokens.');
    const token = await issue();
    const second = await issue();
    const released = INPUT_BITS.map((bit, at) => token.memories.query(at, bit) as Released);
    const other = second.memories.query(0, 1 - (INPUT_BITS[0] ?? 0)) as Released;
    yield* unlock(target, {
      token,
      released,
      tokens: 2,
      offset: xor((released[0] as Released).label, other.label),
      guessed: 'Memory 0 of one token and that of another are asked for opposite bits.',
      story: 'Two tokens gave two labels for the same input.',
    });
  },
};
