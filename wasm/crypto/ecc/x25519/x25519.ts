import { Instance } from '../../../instance.ts';

export const SIZE = 32;

/** As in x25519.h. */
interface Exports {
  x25519_set_key(key: number): void;
  x25519_multiply(input: number, output: number, random: number): void;
}

/** The plain ladder's own C, running on the host. */
export class X25519 extends Instance<Exports> {
  multiply(key: Uint8Array, input: Uint8Array): Uint8Array {
    return this.outputOf([key, input], SIZE, (keyAt, inputAt, output) => {
      this.exports.x25519_set_key(keyAt);
      this.exports.x25519_multiply(inputAt, output, 0);
    });
  }
}
