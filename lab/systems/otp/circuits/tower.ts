// The AES S-box as ANDs of sums. It inverts in the tower GF(((2²)²)²), where all but a few products are linear.
import { itemAt } from '../../../../common/arrays.ts';

/** A sum of signals over GF(2), one bit for each. The input's bits are signals 0 to 7. */
export type Sum = bigint;

export interface Formulas {
  /** Signals 8 and up. Each is the AND of two sums, or a name for one. */
  signals: ([Sum, Sum] | [Sum])[];
  /** The S-box's output bits, before its constant is added. */
  outputs: Sum[];
}

/** Karatsuba's multiplication takes three half-size products, and the schoolbook's four. */
export type Multiplier = 'karatsuba' | 'schoolbook';

/** The bits of low + high·g, where g² = g + K. */
type Element = Sum[];

// In the AES field W = bc, Z = 5c and Y = f2 solve W² + W = 1, Z² + Z = W and Y² + Y = ZW.
// The basis is 1, W, Z, ZW, Y, YW, YZ, YZW. Each list has the images of a basis.
const INTO_TOWER = [0x01, 0x45, 0x60, 0x6a, 0x53, 0x93, 0x5d, 0xc8];
const BACK_THEN_AFFINE = [0x1f, 0x19, 0xb2, 0x9d, 0x64, 0xef, 0x93, 0x81];

const halves = (a: Element): [Element, Element] => [a.slice(0, a.length / 2), a.slice(a.length / 2)];
const add = (a: Element, b: Element): Element => a.map((sum, bit) => sum ^ itemAt(b, bit));

const mapped = (a: Element, images: number[]): Element =>
  a.map((_, bit) =>
    a.reduce((sum, term, from) => ((itemAt(images, from) >> bit) & 1 ? sum ^ term : sum), 0n),
  );

/** K is the last basis element of the field below: 1, W or ZW. So it is g times that field's own K. */
function timesK(a: Element): Element {
  if (a.length === 1) return a;
  const [low, high] = halves(a);
  return [...timesK(timesK(high)), ...timesK(add(low, high))];
}

function square(a: Element): Element {
  if (a.length === 1) return a;
  const [low, high] = halves(a);
  return [...add(square(low), timesK(square(high))), ...square(high)];
}

export function sboxFormulas(multiplier: Multiplier): Formulas {
  const signals: Formulas['signals'] = [];
  const define = (...sums: [Sum, Sum] | [Sum]): Sum => 1n << BigInt(7 + signals.push(sums));

  function multiply(a: Element, b: Element): Element {
    if (a.length === 1) return [define(itemAt(a, 0), itemAt(b, 0))];
    const [aLow, aHigh] = halves(a);
    const [bLow, bHigh] = halves(b);
    const low = multiply(aLow, bLow);
    const high = multiply(aHigh, bHigh);
    const top =
      multiplier === 'karatsuba'
        ? add(multiply(add(aLow, aHigh), add(bLow, bHigh)), low)
        : add(add(multiply(aLow, bHigh), multiply(aHigh, bLow)), high);
    return [...add(low, timesK(high)), ...top];
  }

  /** The conjugate over the norm. Zero goes to zero, as the S-box wants. */
  function invert(a: Element): Element {
    if (a.length === 2) return square(a);
    const [low, high] = halves(a);
    const both = add(low, high);
    const norm = add(multiply(both, low), timesK(square(high)));
    // Naming the norm's bits keeps the later sums short.
    const scale = invert(norm.map((sum) => define(sum)));
    return [...multiply(both, scale), ...multiply(high, scale)];
  }

  const input = INTO_TOWER.map((_, bit) => 1n << BigInt(bit));
  return { signals, outputs: mapped(invert(mapped(input, INTO_TOWER)), BACK_THEN_AFFINE) };
}
