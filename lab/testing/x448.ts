// What the tests of the X448 devices share.
import { createHash, createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto';
import { fromHex, toHex } from '../../common/hex.ts';
import { bytesOf, toElement } from '../../wasm/crypto/x448/x448.ts';

export { finish } from './finish.ts';

export const hex = (text) => fromHex(text, 'A vector');
export const encode = (value) => bytesOf(toElement(value));
export const seededBytes = (seed, size = 56) =>
  new Uint8Array(createHash('shake256', { outputLength: size }).update(seed).digest());

/** RFC 7748, section 5.2. The second input is on the twist. */
export const VECTORS = [
  {
    key: '3d262fddf9ec8e88495266fea19a34d28882acef045104d0d1aae121700a779c984c24f8cdd78fbff44943eba368f54b29259a4f1c600ad3',
    input:
      '06fce640fa3487bfda5f6cf2d5263f8aad88334cbd07437f020f08f9814dc031ddbdc38c19c6da2583fa5429db94ada18aa7a7fb4ef8a086',
    output:
      'ce3e4ff95a60dc6697da1db1d85e6afbdf79b50a2412d7546d5f239fe14fbaadeb445fc66a01b0779d98223961111e21766282f73dd96b6f',
  },
  {
    key: '203d494428b8399352665ddca42f9de8fef600908e0d461cb021f8c538345dd77c3e4806e25f46d3315c44e0a5b4371282dd2c8d5be3095f',
    input:
      '0fbcc2f993cd56d3305b0b7d9e55d4c1a8fb5dbb52f8e9a1e9b6201b165d015894e56c4d3570bee52fe205e28a78b91cdfbde71ce8d157db',
    output:
      '884a02576239ff7a2f2f63b2db6a9ff37047ac13568e1e30fe63c4a7ad1b3ee3a5700df34321d62077e63633c575c1c954514e99da7c179d',
  },
];

export const EVERY_OPTIONS = [0, 64, 256].flatMap((blindBits) =>
  Array.from({ length: 8 }, (_, bits) => ({
    randomizePoint: Boolean(bits & 1),
    blindBits,
    flowCounter: Boolean(bits & 2),
    maskedSwap: Boolean(bits & 4),
  })),
);

export const switchesOf = (options) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, String(value)]));

/** X448 by node:crypto, which takes keys in DER, and refuses to give an output of zeros. */
export function reference(key, input) {
  const der = (prefix, bytes) => ({ key: Buffer.concat([hex(prefix), bytes]), format: 'der' });
  const privateKey = createPrivateKey({ ...der('3046020100300506032b656f043a0438', key), type: 'pkcs8' });
  const publicKey = createPublicKey({ ...der('3042300506032b656f033900', input), type: 'spki' });
  return toHex(diffieHellman({ privateKey, publicKey }));
}

/** Returns why it stopped. */
export function runUntilStop(machine, options = {}) {
  for (;;) {
    const stop = machine.run(options);
    if (stop !== 'paused') return stop;
  }
}
