import { Aes } from '../../../wasm/crypto/aes/aes.ts';
import { loadModule } from '../../platform/binaries.ts';
import { BYTE_VALUES } from '../../techniques/guessing/predictions.ts';

/** The tables that a typed prediction may use. */
export async function predictionHelpers(): Promise<{ sbox: number[]; invSbox: number[] }> {
  const aes = new Aes(await loadModule('aes/core'));
  const sbox = BYTE_VALUES.map((value) => aes.substitute(value));
  return { sbox, invSbox: BYTE_VALUES.map((value) => sbox.indexOf(value)) };
}

/** Those bits in words, for the first round. */
export function describeSboxBits(distance: boolean): string {
  return distance
    ? 'bits that flip when sbox(input ^ guess) replaces input ^ guess'
    : 'bits set in sbox(input ^ guess)';
}
