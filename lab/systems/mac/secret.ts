// Its secret is a point of G1, as in any scheme on a pairing.

export { cryptosystem } from '../pairing/secret.ts';
