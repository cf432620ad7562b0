// AES's own C on the host, and the S-boxes that predictions are made from.
import { Aes } from '../../../wasm/crypto/aes/aes.ts';
import { loadModule } from '../../platform/binaries.ts';
import { BYTE_VALUES } from '../../techniques/guessing/predictions.ts';

export const openAes = async (): Promise<Aes> => new Aes(await loadModule('aes/core'));

export function sboxesOf(aes: Aes): { sbox: number[]; invSbox: number[] } {
  const sbox = BYTE_VALUES.map((value) => aes.substitute(value));
  return { sbox, invSbox: BYTE_VALUES.map((value) => sbox.indexOf(value)) };
}

/** The tables that attacks predict with, and that a typed prediction may use. */
export const predictionHelpers = async (): Promise<ReturnType<typeof sboxesOf>> => sboxesOf(await openAes());

/** The bits that are predicted to leak in the first round, in words. */
export function describeSboxBits(distance: boolean): string {
  return distance
    ? 'bits that flip when sbox(input ^ guess) replaces input ^ guess'
    : 'bits set in sbox(input ^ guess)';
}
