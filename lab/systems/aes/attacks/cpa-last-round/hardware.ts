// AES in hardware does a round in one clock. Its last writes the output over the state, so the power follows the bits
// that flip in the register. ShiftRows has moved the bytes meanwhile: the state byte that gives output byte j is
// overwritten by another byte of the output.
import { BLOCK } from '../../../../../wasm/crypto/aes/aes.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { scoreCorrelations } from '../../../../techniques/guessing/correlating.ts';
import type { Scorer } from '../../../../techniques/guessing/scorer.ts';

/** Where in the state each byte of the output was before ShiftRows. */
const sourceOf = (byte: number): number => (5 * byte) % BLOCK;

/** Each output byte, with the byte that overwrites its state above it. */
function widen(outputs: Uint8Array): Uint16Array {
  const labels = new Uint16Array(outputs);
  for (let start = 0; start < labels.length; start += BLOCK)
    for (let byte = 0; byte < BLOCK; byte++)
      (labels[start + byte] as number) |= (outputs[start + sourceOf(byte)] as number) << 8;
  return labels;
}

export function overwritingState(
  { target, statistics }: AttackContext,
  invSbox: number[],
  rivals = 1,
): Scorer {
  const sums = statistics.overwriting(target.sampleCount, BLOCK, Uint8Array.from(invSbox));
  return {
    predicted:
      'As in hardware, the power follows the number of bits that flip when the output replaces the state: those set in invSbox[output[j] ^ guess] ^ output[5j mod 16].',
    widen,
    add: (batch, outputs) => sums.add(batch, new Uint8Array(widen(outputs).buffer)),
    score: (look) => scoreCorrelations(sums, BLOCK, look, rivals),
    predict: (label, guess) => weightOfWord((invSbox[(label & 0xff) ^ guess] as number) ^ (label >> 8)),
  };
}
