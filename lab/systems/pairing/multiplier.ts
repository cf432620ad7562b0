// Reads the first row of a product in the field. A second device, whose debugger shows each product's operands,
// teaches which samples follow the row's words.
import { columnOf, itemAt, upTo } from '../../../common/arrays.ts';
import type { Debugged } from '../../core/second-device.ts';
import { highOf, lowOf, type Products, weightOfWord } from '../../statistics/limbs.ts';
import { powerAt, type Wave } from '../../techniques/segments.ts';
import { momentsOf } from '../../techniques/shapes.ts';
import { learnTaps, readTaps } from '../../techniques/taps.ts';
import { dot, gapsOf, meanOf } from '../../techniques/vectors.ts';
import type { PairingContext } from './secret.ts';

const EXAMPLES = 1000;

/** The first products of that window have operands of 0 and 1, which are unlike any others. */
const UNUSUAL_EXAMPLES = 60;

/** The mean weight of a random word. */
const MEAN_WEIGHT = 16;

/** A product is looked for this far from its usual place: the M3's multiplier and a late trigger both move it. */
const REACH = 48;

/** A product is recognised by this many of its samples, from the end of its prologue on. */
const FIRST_MATCHED = 16;
const MATCHED = 400;

/** One product. The weights are those of the low and the high word of each limb in turn. */
export interface Observation {
  known: number;
  weights: number[];
}

export interface Multiplier {
  /** The correlation that a right guess has with a low word, on the second device. */
  expected: number;
  /** Where the product that should start here really does, and how unlike a product it is there. */
  align(wave: Wave, start: number): { start: number; misfit: number };
  /** Null unless the trace holds that first row. */
  observe(wave: Wave, start: number, known: number): Observation | null;
}

export function productsOf(observations: Observation[], limbCount: number): Products {
  const word = (half: number): Float32Array[] =>
    upTo(limbCount).map((limb) =>
      Float32Array.from(observations, ({ weights }) => itemAt(weights, 2 * limb + half)),
    );
  return {
    limbCount,
    known: Uint32Array.from(observations, ({ known }) => known),
    lows: word(0),
    highs: word(1),
  };
}

/** The weights in a product's first row, from the two operands that the debugger has read. */
function trueWeights(operands: Uint8Array[]): number[] {
  const wordsAt = (index: number): Uint32Array =>
    new Uint32Array(Uint8Array.from(itemAt(operands, index)).buffer);
  const limbs = wordsAt(0);
  const known = itemAt(wordsAt(1), 0);
  let carry = 0;
  return Array.from(limbs).flatMap((limb) => {
    const low = lowOf(limb, known, carry);
    carry = highOf(limb, known, carry);
    return [weightOfWord(low), weightOfWord(carry)];
  });
}

function learnFrom(own: Debugged, limbCount: number): Multiplier {
  const examples = own.arrivals.fp_multiply?.slice(UNUSUAL_EXAMPLES, -1) ?? [];
  const starts = examples.map(({ cycle }) => cycle - own.origin);
  const length = Math.min(...gapsOf(starts));
  const { means, variances } = momentsOf(own, starts, length);

  // A row and its reduction are one part in `limbCount`, and the prologue comes before them.
  const columns = upTo(Math.round((1.3 * length) / limbCount)).map((offset) => {
    const mean = itemAt(means, offset);
    const values = Float32Array.from(starts, (start) => powerAt(own, start + offset) - mean);
    return { values, size: dot(values, values) };
  });
  const weights = examples.map(({ peeked }) => trueWeights(peeked));
  const words = upTo(2 * limbCount).map((word) => learnTaps(columns, columnOf(weights, word)));
  const offsets = words.flatMap(({ taps }) => taps.map(({ offset }) => offset));

  function misfitAt({ samples, scale }: Wave, start: number): number {
    let sum = 0;
    for (let offset = FIRST_MATCHED; offset < FIRST_MATCHED + MATCHED; offset++)
      sum +=
        ((samples[start + offset] ?? 0) / scale - (means[offset] as number)) ** 2 /
        (variances[offset] as number);
    return sum / MATCHED;
  }

  function align(wave: Wave, usual: number): { start: number; misfit: number } {
    let best = { start: usual, misfit: misfitAt(wave, usual) };
    // A true match has a misfit near 1, and nearly all products are in their usual place.
    for (let start = usual - REACH; start <= usual + REACH && best.misfit > 1.1; start++) {
      const misfit = misfitAt(wave, start);
      if (misfit < best.misfit) best = { start, misfit };
    }
    return best;
  }

  return {
    expected: meanOf(words.filter((_, word) => word % 2 === 0).map(({ fit }) => fit)),
    align,
    observe(wave, usual, known) {
      const { start } = align(wave, usual);
      if (offsets.some((offset) => wave.samples[start + offset] === undefined)) return null;
      return { known, weights: words.map(({ taps }) => readTaps(taps, wave, start, means, MEAN_WEIGHT)) };
    },
  };
}

/** All the devices have one firmware, so the simplest serves. */
export async function learnMultiplier({ debug, bn: { curve } }: PairingContext): Promise<Multiplier> {
  const own = await debug({
    device: 'mac/plain',
    takesTrace: true,
    window: 'g2_multiply_vartime',
    functions: ['fp_multiply'],
    most: EXAMPLES,
    peek: { registers: [1, 2], size: curve.size },
  });
  return learnFrom(own, curve.limbCount);
}
