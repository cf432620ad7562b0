// Its secret is a scalar, as on any curve. curve.ts has the format.

export { cryptosystem } from '../curves/secret.ts';
