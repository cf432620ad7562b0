// An AES key as the secret of a guessing attack.
import { toHex } from '../../../emulator/hex.ts';
import { Aes, BLOCK } from '../../../wasm/crypto/aes/aes.ts';
import type { Batch, Bench } from '../../attacker/bench.ts';
import type { Device } from '../../device.ts';
import { loadModule } from '../../platform/binaries.ts';
import { requireKnown, type Secret } from './guessing.ts';
import { BYTE_VALUES } from './predictions.ts';

export const isAes = ({ kind }: Device): boolean => kind === 'aes';

/** Also as a garbled circuit, whose usual window has the outputs of the first round's S-boxes. */
export const computesAes = (device: Device): boolean => isAes(device) || device.kind === 'otp-aes';

/** A call this long is cut short after its window, but for the one whose output checks the key. */
const LONG_CALL_CYCLES = 1_000_000;

async function firstOf(bench: Bench): Promise<Batch | undefined> {
  for await (const batch of bench.capture({ from: 0, to: 1 })) return batch;
  return undefined;
}

/** `name` is the attack's, for the message when the bench lacks what it needs. */
export async function aesSecret(
  name: string,
  bench: Bench,
  target: Secret['target'] = 'key',
): Promise<Secret> {
  const aes = new Aes(await loadModule('aes/core'));
  const isFirst = target === 'key';
  const whole = isFirst && (bench.cycles ?? 0) > LONG_CALL_CYCLES ? await firstOf(bench) : undefined;
  const secret: Secret = {
    sparesOutputs: whole !== undefined,
    ...{ target, size: BLOCK, unit: 'byte', values: BYTE_VALUES, known: isFirst ? 'input' : 'output' },
    guessed: `One byte of the ${isFirst ? 'key' : 'last round key'} at a time, each of its 256 values in turn.`,
    judge(candidate, batch) {
      const { inputs, outputs } = whole ?? batch;
      const key = isFirst ? candidate : aes.keyFromLastRound(candidate);
      const { intercept } = bench;
      const message = intercept ? aes.counterMode(key, intercept.nonce, intercept.ciphertext) : null;
      if (Math.min(bench.inputSize, bench.outputSize) < BLOCK) {
        const check = `There are no ${isFirst ? 'outputs' : 'inputs'} to check the key against.`;
        return { key, message, isRight: undefined, check };
      }
      const isRight =
        toHex(aes.encrypt(key, inputs.subarray(0, BLOCK))) === toHex(outputs.subarray(0, BLOCK));
      const origin = isFirst ? '' : 'The last round key, run back through the key schedule, gives the key. ';
      const check = isRight
        ? `${origin}The key is confirmed: it encrypts a known input to the device’s own output.`
        : 'The key does not give the device’s output.';
      return { key, message, isRight, check };
    },
  };
  requireKnown(name, bench, secret);
  return secret;
}
