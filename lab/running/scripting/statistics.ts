// A script's statistics, over traces that it holds and may have changed. They run on the script's own thread.
import { itemAt, sumOf, upTo } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { type Range, splitRange } from '../../../common/range.ts';
import { Correlation, type Traces, Welch } from '../../../wasm/analysis/kernels.ts';
import type { BestGuess, Numbers } from './api.ts';
import {
  checkSamples,
  describeValue,
  isList,
  isTraceList,
  numbersOf,
  refusal,
  rowsOf,
  wholeIn,
} from './arguments.ts';

/** CPA takes so many samples at a time, and so many known bytes, which keeps its sums to 32 MiB. */
const CPA_SAMPLES = 1024;
const CPA_BYTES = 16;
const SAMPLES_PER_BATCH = 2 ** 19;

function meanOfRows(user: string, rows: Numbers[], width: number): Float64Array {
  const sums = new Float64Array(width);
  for (const row of rows)
    for (let at = 0; at < row.length; at++) sums[at] = (sums[at] as number) + (row[at] as number);
  return checkSamples(
    user,
    sums.map((sum) => sum / rows.length),
  );
}

/** These samples of the rows, as a kernel takes them. `taken` says which rows a batch has. */
function* batchesOf(rows: Numbers[], { from, to }: Range): Generator<Traces & { taken: Range }> {
  const width = to - from;
  for (const taken of splitRange({ from: 0, to: rows.length }, Math.ceil(SAMPLES_PER_BATCH / width))) {
    const count = taken.to - taken.from;
    const samples = new Float64Array(count * width);
    for (const [index, row] of rows.slice(taken.from, taken.to).entries())
      samples.set((row as Float64Array).subarray(from, to), index * width);
    yield { samples, count, width, taken };
  }
}

export function mean(given: unknown): number | Float64Array {
  if (isTraceList(given)) {
    const { rows, width } = rowsOf('mean', given);
    return meanOfRows('mean', rows, width);
  }
  const values = numbersOf('mean', given) as Float64Array;
  if (values.length === 0) throw refusal('mean', 'at least one number or trace', values);
  return sumOf(values) / values.length;
}

export function difference(first: unknown, second: unknown): Float64Array {
  const one = rowsOf('difference', first);
  const other = rowsOf('difference', second);
  const width = Math.max(one.width, other.width);
  const subtracted = meanOfRows('difference', other.rows, width);
  return meanOfRows('difference', one.rows, width).map((value, at) => value - itemAt(subtracted, at));
}

/** A sample or a prediction that never varies has a correlation of 0. */
function correlateRows(rows: Numbers[], width: number, predictions: Numbers): Float64Array {
  if (predictions.length !== rows.length)
    throw new UserError(
      `correlate needs one prediction for each of the ${formatCount(rows.length)} in its first list, but was given ${formatCount(predictions.length)}.`,
    );
  const means = meanOfRows('correlate', rows, width);
  const meanPrediction = sumOf(predictions as Float64Array) / rows.length;
  const products = new Float64Array(width);
  const squares = new Float64Array(width);
  let predictionSquares = 0;
  for (const [index, row] of rows.entries()) {
    const predicted = itemAt(predictions, index) - meanPrediction;
    predictionSquares += predicted * predicted;
    for (let at = 0; at < width; at++) {
      const deviation = (at < row.length ? (row[at] as number) : 0) - (means[at] as number);
      products[at] = (products[at] as number) + deviation * predicted;
      squares[at] = (squares[at] as number) + deviation * deviation;
    }
  }
  return products.map((product, at) => product / Math.sqrt(itemAt(squares, at) * predictionSquares) || 0);
}

export function correlate(given: unknown, predicted: unknown): number | Float64Array {
  const predictions = numbersOf('correlate', predicted);
  if (isTraceList(given)) {
    const { rows, width } = rowsOf('correlate', given, 2);
    return correlateRows(rows, width, predictions);
  }
  const values = numbersOf('correlate', given);
  if (values.length < 2 || values.length !== predictions.length)
    throw new UserError(
      `correlate needs two lists of one length, with at least 2 numbers, but was given ${formatCount(values.length)} and ${formatCount(predictions.length)}.`,
    );
  const meanValue = sumOf(values as Float64Array) / values.length;
  const meanPrediction = sumOf(predictions as Float64Array) / values.length;
  let products = 0;
  let squares = 0;
  let predictionSquares = 0;
  for (let index = 0; index < values.length; index++) {
    const value = (values[index] as number) - meanValue;
    const prediction = (predictions[index] as number) - meanPrediction;
    products += value * prediction;
    squares += value * value;
    predictionSquares += prediction * prediction;
  }
  return products / Math.sqrt(squares * predictionSquares) || 0;
}

export function tTest(kernels: WebAssembly.Module, first: unknown, second: unknown): Float64Array {
  const piles = [rowsOf('tTest', first, 2), rowsOf('tTest', second, 2)];
  const width = Math.max(...piles.map((pile) => pile.width));
  const welch = new Welch(kernels, 1);
  for (const [group, { rows }] of piles.entries()) {
    for (const batch of batchesOf(rows, { from: 0, to: width }))
      welch.add(batch, new Uint8Array(batch.count).fill(group));
    checkSamples('tTest', welch.means(group));
  }
  return welch.values();
}

function tableOf(predict: unknown): Float64Array {
  if (typeof predict !== 'function')
    throw refusal('cpa', 'a function such as (input, guess) => weight(sbox(input ^ guess))', predict);
  return new Float64Array(256 * 256).map((_, index) => {
    const value = (predict as (known: number, guess: number) => unknown)(index >> 8, index & 255);
    if (Number.isFinite(value) || typeof value === 'boolean') return Number(value);
    throw new UserError(
      `For the known byte ${index >> 8} and the guess ${index & 255}, the prediction for cpa gave ${describeValue(value)}. It must give a number.`,
    );
  });
}

function knownBytesOf(traces: unknown[], known: unknown): Uint8Array[] {
  if (known !== 'input' && known !== 'output') throw refusal('cpa', "'input' or 'output' last", known);
  const all = traces.map((trace) => (trace as Record<string, unknown>)[known]);
  const size = isList(all[0]) ? all[0].length : 0;
  return all.map((bytes) => {
    if (size > 0 && isList(bytes) && bytes.length === size)
      return Uint8Array.from(bytes, (byte) => wholeIn(`Each ${known} byte for cpa`, byte, 0, 255));
    throw new UserError(
      `cpa needs the ${known} of each trace, as in { samples, ${known} }, all of one size.`,
    );
  });
}

/** `atWork` is called often, since this can take seconds. */
export function cpa(
  kernels: WebAssembly.Module,
  atWork: () => void,
  traces: unknown,
  predict: unknown,
  known: unknown = 'input',
): BestGuess[] {
  const { rows, width } = rowsOf('cpa', traces, 2);
  const labels = knownBytesOf(traces as unknown[], known);
  const table = tableOf(predict);
  meanOfRows('cpa', rows, width);
  const parts = upTo(itemAt(labels, 0).length).map(() => ({
    scores: new Float64Array(256),
    positions: new Float64Array(256),
  }));

  for (const bytes of splitRange({ from: 0, to: parts.length }, CPA_BYTES)) {
    for (const stretch of splitRange({ from: 0, to: width }, CPA_SAMPLES)) {
      const sums = new Correlation(kernels, bytes.to - bytes.from);
      for (const batch of batchesOf(rows, stretch)) {
        const taken = labels.slice(batch.taken.from, batch.taken.to);
        sums.add(batch, Uint8Array.from(taken.flatMap((each) => [...each.subarray(bytes.from, bytes.to)])));
        atWork();
      }
      for (const [part, { scores, positions }] of parts.slice(bytes.from, bytes.to).entries()) {
        const peaks = sums.peaks(part, { table });
        for (const [guess, height] of peaks.heights.entries()) {
          if (Math.abs(height) <= itemAt(scores, guess)) continue;
          scores[guess] = Math.abs(height);
          positions[guess] = stretch.from + itemAt(peaks.positions, guess);
        }
        atWork();
      }
    }
  }
  return parts.map(({ scores, positions }) => {
    const { position: guess, height: score } = peak(scores);
    return { guess, score, position: itemAt(positions, guess), scores };
  });
}

export function peak(given: unknown): { position: number; height: number } {
  const values = numbersOf('peak', given);
  if (values.length === 0) throw refusal('peak', 'at least one number', values);
  let position = 0;
  for (let at = 1; at < values.length; at++)
    if (Math.abs(values[at] as number) > Math.abs(values[position] as number)) position = at;
  return { position, height: Math.abs(itemAt(values, position)) };
}

/** Near the ends, the mean is of fewer samples. */
export function smooth(given: unknown, width: unknown): Float32Array {
  const samples = numbersOf('smooth', given);
  const size = wholeIn('The width for smooth', width, 1, 2 ** 24);
  const smoothed = new Float32Array(samples.length);
  let sum = 0;
  let from = 0;
  let to = 0;
  for (let at = 0; at < samples.length; at++) {
    const start = at - (size >> 1);
    while (to < Math.min(start + size, samples.length)) sum += samples[to++] as number;
    while (from < start) sum -= samples[from++] as number;
    smoothed[at] = sum / (to - from);
  }
  return smoothed;
}
