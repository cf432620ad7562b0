// Reads the first row of a product in the field. A second device, whose debugger shows each product's operands,
// teaches which samples follow the row's words.
import type { Debugged } from '../../core/second-device.ts';
import { highOf, lowOf, type Products, weightOfWord } from '../../statistics/limbs.ts';
import { meanOf, momentsOf, type Wave } from '../../techniques/shapes.ts';
import type { Victim } from './secret.ts';

const EXAMPLES = 1000;

/** The first products of that window have operands of 0 and 1, which are unlike any others. */
const UNUSUAL_EXAMPLES = 60;

/** Chance gives no sample a correlation of this many standard errors. */
const TELLING_Z = 4.5;
const MOST_TAPS = 8;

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

type Taps = { offset: number; factor: number }[];

export function productsOf(observations: Observation[], limbCount: number): Products {
  const word = (half: number): Float32Array[] =>
    Array.from({ length: limbCount }, (_, limb) =>
      Float32Array.from(observations, ({ weights }) => weights[2 * limb + half] ?? 0),
    );
  return {
    limbCount,
    known: Uint32Array.from(observations, ({ known }) => known),
    lows: word(0),
    highs: word(1),
  };
}

function trueWeights([secret, other]: Uint8Array[]): number[] {
  const [limbs = [], [known = 0] = []] = [secret, other].map(
    (bytes) => new Uint32Array(Uint8Array.from(bytes ?? []).buffer),
  );
  let carry = 0;
  return Array.from(limbs).flatMap((limb) => {
    const low = lowOf(limb, known, carry);
    carry = highOf(limb, known, carry);
    return [weightOfWord(low), weightOfWord(carry)];
  });
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

/** Matching pursuit: each tap is the sample that best explains what the others have left of the weights. */
function learnTaps(
  columns: { values: Float32Array; size: number }[],
  weights: number[],
): { taps: Taps; fit: number } {
  const mean = meanOf(weights);
  const left = Float32Array.from(weights, (weight) => weight - mean);
  const whole = dot(left, left);
  const taps = [] as Taps;
  while (taps.length < MOST_TAPS) {
    const gains = columns.map(({ values, size }) => (size > 0 ? dot(values, left) ** 2 / size : 0));
    const offset = gains.indexOf(Math.max(...gains));
    const column = columns[offset];
    if (!column || (gains[offset] ?? 0) * left.length <= TELLING_Z ** 2 * dot(left, left)) break;
    const factor = dot(column.values, left) / column.size;
    taps.push({ offset, factor });
    for (const [index, value] of column.values.entries()) left[index] = (left[index] ?? 0) - factor * value;
  }
  return { taps, fit: Math.sqrt(1 - dot(left, left) / whole) };
}

function learnFrom(own: Debugged, limbCount: number): Multiplier {
  const examples = own.arrivals.fp_multiply?.slice(UNUSUAL_EXAMPLES, -1) ?? [];
  const starts = examples.map(({ cycle }) => cycle - own.origin);
  const length = Math.min(...starts.slice(1).map((start, index) => start - (starts[index] ?? 0)));
  const { means, variances } = momentsOf(own, starts, length);

  // A row and its reduction are one part in `limbCount`, and the prologue comes before them.
  const columns = Array.from({ length: Math.round((1.3 * length) / limbCount) }, (_, offset) => {
    const values = Float32Array.from(
      starts,
      (start) => (own.samples[start + offset] ?? 0) / own.scale - (means[offset] ?? 0),
    );
    return { values, size: dot(values, values) };
  });
  const weights = examples.map(({ peeked }) => trueWeights(peeked));
  const words = Array.from({ length: 2 * limbCount }, (_, word) =>
    learnTaps(
      columns,
      weights.map((row) => row[word] ?? 0),
    ),
  );
  const offsets = words.flatMap(({ taps }) => taps.map(({ offset }) => offset));

  function misfitAt({ samples, scale }: Wave, start: number): number {
    let sum = 0;
    for (let offset = FIRST_MATCHED; offset < FIRST_MATCHED + MATCHED; offset++)
      sum += ((samples[start + offset] ?? 0) / scale - (means[offset] ?? 0)) ** 2 / (variances[offset] ?? 1);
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
      const { samples, scale } = wave;
      const { start } = align(wave, usual);
      if (offsets.some((offset) => samples[start + offset] === undefined)) return null;
      const read = ({ taps }: { taps: Taps }): number =>
        taps.reduce(
          (sum, { offset, factor }) =>
            sum + factor * ((samples[start + offset] ?? 0) / scale - (means[offset] ?? 0)),
          16,
        );
      return { known, weights: words.map(read) };
    },
  };
}

/** All the devices have one firmware, so the simplest serves. */
export async function learnMultiplier({
  study,
  switches: { level = '128' },
  bn: { curve },
}: Victim): Promise<Multiplier> {
  const own = await study({
    device: 'mac/plain',
    switches: { level },
    takesTrace: true,
    window: 'g2_multiply_vartime',
    functions: ['fp_multiply'],
    most: EXAMPLES,
    peek: { registers: [1, 2], size: curve.size },
  });
  return learnFrom(own, curve.limbCount);
}
