// Oracles for the pairings: mcl for BN254, and for any level the textbook in BigInt, which shares no formula with the C.
import { invert, mod, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { shake256 } from '@noble/hashes/sha3.js';
import mcl from 'mcl-wasm';
import { toHex } from '../../common/hex.ts';
import { experimentOn } from '../catalogue.ts';
import { Rig } from '../victim/rig.ts';
import { finish } from './finish.ts';

await mcl.init(mcl.BN254);

export { mcl };

export const bytesFrom = (label, size = 32) =>
  shake256(new TextEncoder().encode(String(label)), { dkLen: size });

export function read(Type, bytes) {
  const value = new Type();
  value.deserialize(bytes);
  return value;
}

export const someG1 = (label) => mcl.hashAndMapToG1(bytesFrom(label));
export const someG2 = (label) => mcl.hashAndMapToG2(bytesFrom(label));

/** The tag of a message, or the key of a ciphertext. */
export function expectedOutput(device, key, input) {
  const right = device.startsWith('mac') ? mcl.hashAndMapToG2(input) : read(mcl.G2, input);
  return mcl.pairing(read(mcl.G1, key), right).serialize();
}

export async function openDevice(device, settings = {}) {
  const hex = (bytes) => bytes && toHex(bytes);
  const { key, input } = settings;
  const inputs = input ? 'fixed' : 'random';
  const rig = await Rig.open(experimentOn({ device, ...settings, key: hex(key), input: hex(input), inputs }));
  return { rig, key: rig.draws.key, call: (index = 0) => finish(rig.call(index, false)) };
}

/** Fp12 is here Fp[w] / (w^12 - 2w^6 + 2), and i is w^6 - 1. An element is its twelve coefficients. */
export function textbook({ u, p, q, size }) {
  const element = (terms) => Array.from({ length: 12 }, (_, power) => mod(terms[power] ?? 0n, p));
  const plus = (a, b, sign = 1n) => element(a.map((each, power) => each + sign * b[power]));
  const minus = (a, b) => plus(a, b, -1n);
  function times(a, b) {
    const wide = new Array(23).fill(0n);
    a.forEach((left, j) => left && b.forEach((right, k) => (wide[j + k] += left * right)));
    for (let power = 22; power >= 12; power--) {
      wide[power - 6] += 2n * wide[power];
      wide[power - 12] -= 2n * wide[power];
    }
    return element(wide);
  }
  const ONE = element([1n]);
  const power = (a, exponent) =>
    [...exponent.toString(2)].reduce(
      (result, bit) => times(times(result, result), bit === '1' ? a : ONE),
      ONE,
    );

  const complex = (re, im) => element({ 0: re - im, 6: im });
  const partsOf = (a, k = 0) => [mod(a[k] + a[k + 6], p), a[k + 6]];
  function inverse(a) {
    const [re, im] = partsOf(a);
    const scale = invert(mod(re * re + im * im, p), p);
    return complex(re * scale, -im * scale);
  }
  const wTo = (exponent) => power(element([0n, 1n]), exponent);

  function decode(bytes) {
    const number = bytesToNumberLE(bytes);
    const bits = BigInt(8 * size);
    const bare = BigInt.asUintN(8 * bytes.length - 1, number);
    const x = complex(bare % 2n ** bits, bare >> bits);
    const square = plus(power(x, 3n), bytes.length > size ? complex(1n, -1n) : complex(2n, 0n));
    // For p = 3 mod 4, a^((p+1)/4) is a root up to a factor that a^((p-1)/2) gives.
    const root = power(square, (p + 1n) / 4n);
    const twist = power(square, (p - 1n) / 2n);
    const y = times(root, power(plus(twist, ONE), (p - 1n) / 2n));
    if (String(times(y, y)) !== String(square)) throw new Error('The point is not on its curve.');
    return { x, y: (partsOf(y)[0] & 1n) === BigInt(number !== bare) ? y : minus(element([]), y) };
  }

  /** Takes and gives mcl's bytes. */
  function pair(left, right) {
    const P = decode(left);
    const Q = decode(right);
    let f = ONE;
    let T = Q;
    function absorb(other) {
      const slope =
        other === T
          ? times(times(element([3n]), times(T.x, T.x)), inverse(plus(T.y, T.y)))
          : times(minus(other.y, T.y), inverse(minus(other.x, T.x)));
      const line = minus(P.y, times(times(slope, P.x), wTo(1n)));
      f = times(f, plus(line, times(minus(times(slope, T.x), T.y), wTo(3n))));
      const x = minus(minus(times(slope, slope), T.x), other.x);
      T = { x, y: minus(times(slope, minus(T.x, x)), T.y) };
    }
    for (const bit of (-6n * u - 2n).toString(2).slice(1)) {
      f = times(f, f);
      absorb(T);
      if (bit === '1') absorb({ ...Q });
    }
    const negated = ({ x, y }) => ({ x, y: minus(element([]), y) });
    const psi = ({ x, y }) => ({
      x: times(power(x, p), wTo(2n * p - 2n)),
      y: times(power(y, p), wTo(3n * p - 3n)),
    });
    [f, T] = [element(f.map((each, k) => (k % 2 ? -each : each))), negated(T)];
    absorb(psi(Q));
    absorb(negated(psi(psi(Q))));
    const value = power(power(f, (p ** 12n - 1n) / q), mod(2n * u * (6n * u * u + 3n * u + 1n), q));
    const parts = [0, 2, 4, 1, 3, 5].flatMap((k) => partsOf(value, k));
    return Uint8Array.from(parts.flatMap((part) => [...numberToBytesLE(part, size)]));
  }

  return { pair, isSquare: (a) => pow(mod(a, p), (p - 1n) / 2n, p) === 1n };
}
