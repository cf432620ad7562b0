// The very numbers that a P-256 device holds as it multiplies. A point has many forms, so these follow
// the firmware's own formulas: see projective.c, jacobian.c and schedule.c.
import { Field } from '@noble/curves/abstract/modular.js';
import type { Target } from '../../../../core/target.ts';
import { variantOf } from '../../../curves/curve.ts';
import { P256, readPoint } from '../../curve.ts';

export type Triple = [x: bigint, y: bigint, z: bigint];

const field = Field(P256.prime);
const reduced = (x: bigint, y: bigint, z: bigint): Triple => [
  field.create(x),
  field.create(y),
  field.create(z),
];
const times = (a: bigint, b: bigint): bigint => (a * b) % P256.prime;

interface Formulas {
  double(p: Triple): Triple;
  add(p: Triple, base: Triple): Triple;
  scale(p: Triple, factor: bigint): Triple;
  /** The factor by which the uniform ADD's filling scales its sum. */
  filling: bigint;
}

const PROJECTIVE: Formulas = {
  double([x, y, z]) {
    const w = 3n * times(x - z, x + z);
    const s = 2n * times(y, z);
    const r = times(y, s);
    const b = 2n * times(x, r);
    const h = times(w, w) - 2n * b;
    return reduced(h * s, w * (b - h) - 2n * r * r, s * s * s);
  },
  add([x, y, z], [baseX, baseY, baseZ]) {
    const xz = times(x, baseZ);
    const yz = times(y, baseZ);
    const zz = times(z, baseZ);
    const u = times(baseY, z) - yz;
    const v = times(baseX, z) - xz;
    const vvv = times(v * v, v);
    const r = times(v * v, xz);
    const a = times(u * u, zz) - vvv - 2n * r;
    return reduced(v * a, u * (r - a) - vvv * yz, vvv * zz);
  },
  scale: ([x, y, z], factor) => reduced(x * factor, y * factor, z * factor),
  filling: 256n,
};

const JACOBIAN: Formulas = {
  double([x, y, z]) {
    const zz = times(z, z);
    const r = 2n * times(y, y);
    const m = 3n * times(x - zz, x + zz);
    const s = 2n * times(x, r);
    const newX = times(m, m) - 2n * s;
    return reduced(newX, m * (s - newX) - 2n * r * r, 2n * y * z);
  },
  add([x, y, z], [baseX, baseY]) {
    const zz = times(z, z);
    const h = times(baseX, zz) - x;
    const r = times(baseY * z, zz) - y;
    const hhh = times(h * h, h);
    const v = times(h * h, x);
    const newX = times(r, r) - hhh - 2n * v;
    return reduced(newX, r * (v - newX) - y * hhh, z * h);
  },
  scale: ([x, y, z], factor) => reduced(x * factor ** 2n, y * factor ** 3n, z * factor),
  filling: 16n,
};

/** One call, just after a doubling. */
export interface Walk {
  doubled: Triple;
  /** The walk after the next doubling, if the bit of this one is as given. */
  next(bit: number): Walk;
}

/** The walk after the first doubling, which no bit of the key affects. */
export function startWalk(
  target: Target,
  input: Uint8Array,
  coordinates = target.label?.switches.coordinates,
): Walk {
  const formulas = coordinates === 'jacobian' ? JACOBIAN : PROJECTIVE;
  const isUniform = variantOf(target) === 'uniform';
  const { x, y } = readPoint(input);
  const base = formulas.scale([x, y, 1n], isUniform && formulas === PROJECTIVE ? P256.b : 1n);
  const add = (p: Triple): Triple => formulas.scale(formulas.add(p, base), isUniform ? formulas.filling : 1n);
  const settle = (p: Triple): Triple =>
    coordinates === 'affine' && p[2] !== 0n ? formulas.scale(p, field.inv(p[2])) : p;

  function walkFrom(point: Triple): Walk {
    const doubled = formulas.double(point);
    return { doubled, next: (bit) => walkFrom(settle(bit ? add(doubled) : doubled)) };
  }
  return walkFrom(base);
}
