// What a trace tells of a random point. The attack reads the trace alone; the point, which this device gives
// out and a real one never would, serves only to mark what was read.
import { equalBytes } from '@noble/curves/utils.js';
import { columnOf, itemAt } from '../../../../../common/arrays.ts';
import { formatCount } from '../../../../../common/format.ts';
import { toHex } from '../../../../../common/hex.ts';
import { hasPointAt, jacobi } from '../../../../../wasm/crypto/bn/curves.ts';
import { stages } from '../../../../core/pace.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import {
  type Method,
  plot,
  type PlotAxes,
  type PlotPoint,
  pointStep,
} from '../../../../techniques/evidence.ts';
import { firstTrace, type Trace, tracesOf } from '../../../../techniques/segments.ts';
import { findShape, learnShape } from '../../../../techniques/shapes.ts';
import { correlate, gapsOf } from '../../../../techniques/vectors.ts';
import { BY_SHAPES, learnScalarReader, plotTurns, scalarOf } from '../../../pairing/double-and-add.ts';
import { splitPoint } from '../../../pairing/firmware.ts';
import { hexWords, openPairing, type PairingContext } from '../../../pairing/secret.ts';
import type { attack } from './attack.ts';

/** Chance gives no correlation of this many standard errors. */
const TELLING_Z = 4.5;

/** The cycles by which an exchange is known, for each limb that it moves. */
const CYCLES_PER_LIMB = 10;

/** Something that a trace shows, and something about the point that it may follow. */
interface Observable extends Omit<Method, 'spent'> {
  names: Omit<PlotAxes, 'classNames'>;
  measure(trace: Trace): number;
  predict(x: bigint): number;
  /** What it means if the two go together. */
  meaning: string;
}

function timeObservable({ bn: { curve } }: PairingContext): Observable {
  return {
    guessed: 'How many values of x were tried, from the length of the trace.',
    predicted: 'If each try is the last plus 1, a long trace ends on a point with a long gap below it.',
    names: {
      title: 'Time against the gap below the point',
      xName: 'values just below x that have no point (count)',
      yName: 'time (modelled cycles)',
    },
    measure: ({ samples }) => samples.length,
    predict(x) {
      let gap = 0;
      while (!hasPointAt(curve, x - BigInt(gap + 1))) gap++;
      return gap;
    },
    meaning:
      'The time tells how many values below x are off the curve, which is a bit or so about the point.',
  };
}

async function swapObservable({ debug, bn: { curve } }: PairingContext): Promise<Observable> {
  const own = await debug({
    device: 'mac/sampler',
    switches: { sampler: 'fouque-tibouchi' },
    takesTrace: true,
    window: 'draw_point',
    functions: ['exchange', 'fp_multiply'],
  });
  const length = CYCLES_PER_LIMB * curve.limbCount;
  const swap = learnShape(own, stopsOf(own, 'exchange'), length, length / 2);
  const products = stopsOf(own, 'fp_multiply');
  const product = learnShape(own, products, Math.min(...gapsOf(products)), 128);
  return {
    guessed: 'How often the last Jacobi symbol exchanged its operands, by counting that shape in the trace.',
    predicted: 'If the symbol is taken of x³ + 2 itself, the point gives the same count.',
    names: {
      title: 'Swaps in the trace against those of the point',
      xName: 'swaps for x³ + 2 (count)',
      yName: 'swaps seen (count)',
    },
    measure(trace) {
      const starts: number[] = [];
      for (let from = 0; ;) {
        const start = findShape(trace, swap, { from, to: trace.samples.length });
        if (start === undefined) break;
        starts.push(start);
        from = start + length;
      }
      // One symbol has no product in it, and there are some between any two.
      const first = starts.findLastIndex(
        (to, index) =>
          index === 0 || findShape(trace, product, { from: itemAt(starts, index - 1), to }) !== undefined,
      );
      return starts.length - Math.max(first, 0);
    },
    predict: (x) => jacobi(((x ** 3n + 2n) << BigInt(8 * curve.size)) % curve.p, curve.p).swaps,
    meaning: 'The count of swaps is a function of x, and so a few bits about the point.',
  };
}

async function* compare(
  { target, pace }: AttackContext,
  observable: Observable,
): AsyncGenerator<PointStep, void> {
  const { guessed, predicted, names, meaning } = observable;
  const points: PlotPoint[] = [];
  for (const range of stages(pace, target.traceCount)) {
    for await (const trace of tracesOf(target, range)) {
      points.push([observable.predict(splitPoint(trace.output).x), observable.measure(trace), 0]);
    }
    const correlation = correlate(columnOf(points, 0), columnOf(points, 1));
    const chance = TELLING_Z / Math.sqrt(range.to);
    const success = correlation > chance;
    const figures = `Over ${formatCount(range.to)} traces the correlation is ${correlation.toFixed(2)}`;
    const explanation = success ? `${figures}. ${meaning}` : `${figures}, which chance explains.`;
    yield pointStep({ spent: 'traces', guessed, predicted }, range.to, explanation, {
      success,
      progress: range.to / target.traceCount,
      findings: [{ correlation, chance: Math.min(1, chance) }],
      evidence: [plot({ ...names, classNames: ['one point'] }, points)],
    });
    if (success && pace === 'enough') return;
  }
}

async function readScalar(pairing: PairingContext): Promise<PointStep> {
  const [reader, trace] = await Promise.all([learnScalarReader(pairing), firstTrace(pairing.target)]);
  const operations = reader.read(trace);
  const scalar = scalarOf(operations);
  const { point } = pairing.bn.multiplyGenerator(BigInt.asUintN(8 * pairing.bn.curve.size + 32, scalar));
  const success = equalBytes(point, trace.output);
  const failure =
    operations.length > 1
      ? `The trace shows ${operations.length} doublings and additions, and they do not give the point.`
      : 'The trace shows no row of doublings and additions, so there is no scalar to read.';
  const explanation = success
    ? `One trace spelt out a scalar of ${scalar.toString(2).length} bits, and that multiple of the generator is the whole point.`
    : failure;
  return pointStep(BY_SHAPES, 1, explanation, {
    success,
    secrets: success ? [{ name: 'The point, from the trace alone', words: hexWords(toHex(point)) }] : [],
    evidence: operations.length > 1 ? [plotTurns('The multiplication', operations)] : [],
  });
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<PointStep, void> {
  const pairing = await openPairing(context);
  const { watch = 'time' } = context.options;
  if (watch === 'scalar') yield await readScalar(pairing);
  else yield* compare(context, watch === 'time' ? timeObservable(pairing) : await swapObservable(pairing));
}
