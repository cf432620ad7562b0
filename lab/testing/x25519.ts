// node:crypto's X25519, and the inputs that the checked ladder must refuse.
import { createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto';
import { numberToBytesLE } from '@noble/curves/utils.js';
import { toHex } from '../../common/hex.ts';

export const P = 2n ** 255n - 19n;
export const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
export const ZEROS = '00'.repeat(32);

export const bytesOf = (value) => numberToBytesLE(value, 32);

const der = (head, bytes) => ({ key: Buffer.from(head + toHex(bytes), 'hex'), format: 'der' });

/** In hex. It throws where the result is zero. */
export const reference = (key, input) =>
  diffieHellman({
    privateKey: createPrivateKey({ ...der('302e020100300506032b656e04220420', key), type: 'pkcs8' }),
    publicKey: createPublicKey({ ...der('302a300506032b656e032100', input), type: 'spki' }),
  }).toString('hex');

/** Orders 2, 4, 8 and 8, order 4 on the twist, and the first two again, not reduced. */
export const LOW_ORDER = [
  0n,
  1n,
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
  P - 1n,
  P,
  P + 1n,
].map(bytesOf);
