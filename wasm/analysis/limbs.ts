import { Instance } from '../instance.ts';

/** One limb's row in each of some products. The measured weights are those of its low and high words. */
export interface Rows {
  known: Uint32Array;
  low: Float32Array;
  high: Float32Array;
}

type Exports = Record<'correlate_limbs', (...args: number[]) => void>;

function padded(values: Uint32Array | Float32Array): Uint8Array {
  const bytes = new Uint8Array(16 * Math.ceil(values.length / 4));
  bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  return bytes;
}

/** With mean 0 and length 1, so that a correlation needs only a dot product. */
function normalised(values: Float32Array): Float32Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const length = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0));
  return values.map((value) => (length > 1e-6 ? (value - mean) / length : 0));
}

export class LimbCorrelation extends Instance<Exports> {
  /** A scorer of the 256 values of one byte, as limbs.c describes. Its result is valid until its next call. */
  scorerOf({ known, low, high }: Rows): (carries: Uint32Array, stem: number, byte: number) => Float32Array {
    const factors = padded(known);
    const measured = [low, high].map(normalised).map(padded);
    const correlations = new Float32Array(512);
    return (carries, stem, byte) => {
      this.with([factors, padded(carries), ...measured], [correlations], (...pointers) =>
        this.exports.correlate_limbs(...pointers, known.length, stem, byte),
      );
      return correlations;
    };
  }
}
