// What a trace tells of a random point. The attack reads the trace alone; the point, which this device gives
// out and a real one never would, serves only to mark what was read.
import { formatCount } from '../../../../../common/format.ts';
import { toHex } from '../../../../../common/hex.ts';
import { hasPointAt, jacobi } from '../../../../../wasm/crypto/bn/curves.ts';
import { stages } from '../../../../core/pace.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plotted } from '../../../../techniques/evidence.ts';
import { firstTrace, gapsOf, type Trace, tracesOf } from '../../../../techniques/segments.ts';
import { correlationOf, findShape, learnShape } from '../../../../techniques/shapes.ts';
import { learnScalarReader, plotTurns, scalarOf } from '../../../pairing/double-and-add.ts';
import { splitPoint } from '../../../pairing/firmware.ts';
import { NOTHING_FOUND, openVictim, type Victim } from '../../../pairing/secret.ts';
import type { attack } from './attack.ts';

/** Chance gives no correlation of this many standard errors. */
const TELLING_Z = 4.5;

/** The cycles by which an exchange is known, for each limb that it moves. */
const CYCLES_PER_LIMB = 10;

/** Something that a trace shows, and something about the point that it may follow. */
interface Gauge extends Pick<PointStep, 'guessed' | 'predicted'> {
  names: Record<'title' | 'xName' | 'yName', string>;
  measure(trace: Trace): number;
  predict(x: bigint): number;
  /** What it means if the two go together. */
  meaning: string;
}

function timeGauge({ bn: { curve } }: Victim): Gauge {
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

async function swapGauge({ study, switches: { level = '128' }, bn: { curve } }: Victim): Promise<Gauge> {
  const own = await study({
    device: 'mac/sampler',
    switches: { level, sampler: 'fouque-tibouchi' },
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
      for (let start: number | undefined = -length; start !== undefined;) {
        start = findShape(trace, swap, { from: start + length, to: trace.samples.length });
        if (start !== undefined) starts.push(start);
      }
      // One symbol has no product in it, and there are some between any two.
      const first = starts.findLastIndex(
        (to, index) =>
          index === 0 || findShape(trace, product, { from: starts[index - 1] ?? 0, to }) !== undefined,
      );
      return starts.length - Math.max(first, 0);
    },
    predict: (x) => jacobi(((x ** 3n + 2n) << BigInt(8 * curve.size)) % curve.p, curve.p).swaps,
    meaning: 'The count of swaps is a function of x, and so a few bits about the point.',
  };
}

async function* compare({ target, pace }: AttackContext, gauge: Gauge): AsyncGenerator<PointStep, void> {
  const { guessed, predicted, names, meaning } = gauge;
  const xs = [] as number[];
  const ys = [] as number[];
  for (const range of stages(pace, target.traceCount)) {
    for await (const trace of tracesOf(target, range)) {
      xs.push(gauge.predict(splitPoint(trace.output).x));
      ys.push(gauge.measure(trace));
    }
    const correlation = correlationOf(xs, ys);
    const chance = TELLING_Z / Math.sqrt(range.to);
    const success = correlation > chance;
    const figures = `Over ${formatCount(range.to)} traces the correlation is ${correlation.toFixed(2)}`;
    yield {
      ...NOTHING_FOUND,
      spent: 'traces',
      guessed,
      predicted,
      success,
      traces: range.to,
      progress: range.to / target.traceCount,
      findings: [{ correlation, chance: Math.min(1, chance) }],
      evidence: [
        {
          ...plotted(xs.map((x, at) => [x, ys[at] ?? 0, 0])),
          ...names,
          classNames: ['one point'],
          threshold: null,
        },
      ],
      explanation: success ? `${figures}. ${meaning}` : `${figures}, which chance explains.`,
    };
    if (success && pace === 'enough') return;
  }
}

async function readScalar(victim: Victim): Promise<PointStep> {
  const [reader, trace] = await Promise.all([learnScalarReader(victim), firstTrace(victim.target)]);
  const operations = reader.read(trace);
  const point = toHex(
    victim.bn.multiplyGenerator(BigInt.asUintN(8 * victim.bn.curve.size + 32, scalarOf(operations))).point,
  );
  const success = point === toHex(trace.output);
  const failure =
    operations.length > 1
      ? `The trace shows ${operations.length} doublings and additions, and they do not give the point.`
      : 'The trace shows no row of doublings and additions, so there is no scalar to read.';
  return {
    ...NOTHING_FOUND,
    spent: 'traces',
    traces: 1,
    success,
    guessed: 'Nothing. Each operation is matched with the shapes that a second device has shown.',
    predicted: 'A doubling with an addition after it is a 1, and a doubling alone is a 0.',
    secrets: success ? [{ name: 'The point, from the trace alone', words: point.match(/.{8}/g) ?? [] }] : [],
    evidence: operations.length > 1 ? [plotTurns('The multiplication', operations)] : [],
    explanation: success
      ? `One trace spelt out a scalar of ${scalarOf(operations).toString(2).length} bits, and that multiple of the generator is the whole point.`
      : failure,
  };
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<PointStep, void> {
  const victim = await openVictim(context);
  const { watch = 'time' } = context.options;
  if (watch === 'scalar') yield await readScalar(victim);
  else yield* compare(context, watch === 'time' ? timeGauge(victim) : await swapGauge(victim));
}
