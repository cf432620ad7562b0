// Seeds that nobody can guess. The key, the masks and the nonces of an experiment all follow from its seed.
import { randomBytes } from '@noble/hashes/utils.js';

/** 53 random bits, which is all that a seed has. */
export function secretSeed(): number {
  return Number(new DataView(randomBytes(8).buffer).getBigUint64(0) >> 11n);
}
