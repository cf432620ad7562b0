import { hexToBytes } from '@noble/hashes/utils.js';
import { UserError } from './errors.ts';

export { bytesToHex as toHex } from '@noble/hashes/utils.js';

/** Reads hex as people write it: in either case, with `0x`, and with spaces, commas or colons. */
export function fromHex(text: string, what: string): Uint8Array<ArrayBuffer> {
  const groups = text.split(/[\s,:]+/).map((group) => group.replace(/^0x/i, ''));
  const digits = groups.join('');
  const stray = /[^0-9a-f]/iu.exec(digits);
  if (stray) throw new UserError(`${what} must be hex digits, but has "${stray[0]}" in it.`);
  if (groups.some((group) => group.length % 2 === 1)) {
    throw new UserError(`${what} has an odd number of hex digits: each byte takes two.`);
  }
  return Uint8Array.from(hexToBytes(digits));
}

/** `0f`. */
export const hexOfByte = (byte = 0): string => byte.toString(16).padStart(2, '0');
