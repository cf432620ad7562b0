import { xor } from '../../bytes.ts';
import { Instance } from '../../instance.ts';

export const BLOCK = 16;
const SCHEDULE = 11 * BLOCK;

/** As in aes.h. */
interface Exports {
  aes_expand_key(schedule: number, key: number): void;
  aes_key_from_last_round(key: number, last: number): void;
  aes_plain_encrypt(schedule: number, input: number, output: number): void;
  aes_masked_encrypt(schedule: number, input: number, output: number, masks: number): void;
  aes_substitute(value: number): number;
}

/** The devices' own C, running on the host. */
export class Aes extends Instance<Exports> {
  substitute(value: number): number {
    return this.exports.aes_substitute(value);
  }

  /** All eleven. The first is the key. */
  roundKeys(key: Uint8Array): Uint8Array[] {
    const schedule = this.outputOf([key], SCHEDULE, (keyAt, out) => this.exports.aes_expand_key(out, keyAt));
    return Array.from({ length: SCHEDULE / BLOCK }, (_, round) =>
      schedule.slice(round * BLOCK, (round + 1) * BLOCK),
    );
  }

  lastRoundKey(key: Uint8Array): Uint8Array {
    return this.roundKeys(key).at(-1) as Uint8Array;
  }

  keyFromLastRound(roundKey: Uint8Array): Uint8Array {
    return this.outputOf([roundKey], BLOCK, (last, out) => this.exports.aes_key_from_last_round(out, last));
  }

  /** With six bytes of masks, the masked variant does it. */
  encrypt(key: Uint8Array, block: Uint8Array, masks?: Uint8Array): Uint8Array {
    const { exports } = this;
    const inputs = [key, block, masks ?? new Uint8Array(1), new Uint8Array(SCHEDULE)];
    return this.outputOf(inputs, BLOCK, (keyAt, input, masksAt, schedule, output) => {
      exports.aes_expand_key(schedule, keyAt);
      if (masks) exports.aes_masked_encrypt(schedule, input, output, masksAt);
      else exports.aes_plain_encrypt(schedule, input, output);
    });
  }

  /** Counter mode, which both encrypts and decrypts. The nonce has 12 bytes. */
  counterMode(key: Uint8Array, nonce: Uint8Array, text: Uint8Array): Uint8Array {
    const counter = new Uint8Array(BLOCK);
    counter.set(nonce);
    const result = new Uint8Array(text.length);
    for (let start = 0; start < text.length; start += BLOCK) {
      new DataView(counter.buffer).setUint32(12, start / BLOCK);
      result.set(xor(text.subarray(start, start + BLOCK), this.encrypt(key, counter)), start);
    }
    return result;
  }
}
