// An AES key as a secret: 16 bytes, of the key or of the last round key, which known inputs and outputs confirm.
import { countOf } from '../../../common/format.ts';
import { BLOCK } from '../../../wasm/crypto/aes/aes.ts';
import { type Cryptosystem, NO_MARKS } from '../../core/cryptosystem.ts';
import type { GuessesStep } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { requireKnown } from '../../techniques/guessing/guessing.ts';
import { BYTE_VALUES } from '../../techniques/guessing/predictions.ts';
import type { SecretParts } from '../../techniques/guessing/scorer.ts';
import {
  agreementOn,
  CallSample,
  describeAgreement,
  isConfirmed,
  readCalls,
} from '../../techniques/known-calls.ts';
import { markFound, markGuesses } from '../../techniques/marks.ts';
import { openAes } from './predictions.ts';
import type { DfaStep } from './steps.ts';

/** A call this long is cut short after its window, but for the few whose outputs check the key. */
const LONG_CALL_CYCLES = 1_000_000;

/** Each input byte meets one key byte, so inputs that are shorter than a block give as many bytes of the key. */
const keyBytesMet = ({ inputSize }: Target): number => Math.min(BLOCK, inputSize || BLOCK);

/** `name` is the attack's, for the message when the target lacks what it needs. */
export async function aesSecret(
  name: string,
  target: Target,
  sought: SecretParts['target'] = 'key',
): Promise<SecretParts> {
  const aes = await openAes();
  const isFirst = sought === 'key';
  const isLong = isFirst && (target.cycles ?? 0) > LONG_CALL_CYCLES;
  const wholeCalls = isLong ? await readCalls(target, target.traceCount) : undefined;
  const sample = new CallSample(BLOCK);
  const hasBoth = Math.min(target.inputSize, target.outputSize) >= BLOCK;
  const size = isFirst ? keyBytesMet(target) : BLOCK;
  const secret: SecretParts = {
    sparesOutputs: isLong,
    target: sought,
    size,
    unit: 'byte',
    values: BYTE_VALUES,
    known: isFirst ? 'input' : 'output',
    guessed: `One byte of the ${isFirst ? 'key' : 'last round key'} at a time, each of its 256 values in turn.`,
    note(batch) {
      if (hasBoth && !isLong) sample.add(batch);
    },
    async judge(candidate) {
      if (size < BLOCK) {
        const check = `Each input has only ${countOf(size, 'byte')}, so this is only that much of the key, and cannot be checked.`;
        return { key: candidate, message: null, isRight: undefined, check };
      }
      const key = isFirst ? candidate : aes.keyFromLastRound(candidate);
      const { intercept } = target;
      const message = intercept ? aes.counterMode(key, intercept.nonce, intercept.ciphertext) : null;
      const calls = hasBoth ? (wholeCalls ?? sample.calls) : [];
      const agreement = await agreementOn(calls, (input) => aes.encrypt(key, input.subarray(0, BLOCK)));
      if (agreement.checked === 0) {
        const missing = isFirst ? 'outputs' : 'inputs';
        const check = hasBoth
          ? 'The outputs are blank, so there is nothing to check the key against.'
          : `There are no ${missing} to check the key against.`;
        return { key, message, isRight: undefined, check };
      }
      const isRight = isConfirmed(agreement);
      const origin = isFirst ? '' : 'The last round key, run back through the key schedule, gives the key. ';
      const sentences = [
        isRight && `${origin}The key is confirmed: it encrypts known inputs to the device’s own outputs.`,
        agreement.agreeing === 0 && 'The key does not give the device’s output.',
        describeAgreement(agreement),
      ];
      return { key, message, isRight, check: sentences.filter(Boolean).join(' ') };
    },
  };
  requireKnown(name, target, secret);
  return secret;
}

export const cryptosystem: Cryptosystem<GuessesStep | DfaStep> = {
  async mark(key, step) {
    if (step.view === 'guesses' && step.target === 'key') return markGuesses(key, step);
    if (key.length !== BLOCK) return NO_MARKS;
    const roundKey = (await openAes()).lastRoundKey(key);
    return step.view === 'guesses' ? markGuesses(roundKey, step) : markFound(roundKey, step.roundKey);
  },
};
