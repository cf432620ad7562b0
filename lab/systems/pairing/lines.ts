// Where a Miller loop multiplies the secret point by its lines.
import { itemAt } from '../../../common/arrays.ts';
import type { Line } from '../../../wasm/crypto/bn/bn.ts';
import { stopsOf } from '../../core/second-device.ts';
import type { Wave } from '../../techniques/segments.ts';
import { findShape, learnShape } from '../../techniques/shapes.ts';
import { gapsOf, meanOf } from '../../techniques/vectors.ts';
import type { Multiplier, Observation } from './multiplier.ts';
import type { PairingContext } from './secret.ts';

export const LINE = 'evaluate_line';

/** A line is recognised by this many products' time, from its start. */
const PRODUCTS_MATCHED = 10;

/** The first lines meet an f that is mostly zeros, and look unlike the others. */
const UNUSUAL_LINES = 4;

/** What comes before a loop varies in length by less than this share of the loop's own. */
const SLACK = 0.15;

/** True products have a misfit near 1. */
const WORST_MISFIT = 1.6;

/** Which coordinate of the point meets which part of a line, and in which of the line's products. */
const MEETINGS = { x: { part: 'b', first: 0 }, z: { part: 'c', first: 4 } } as const;

export type LineReader = (wave: Wave, start: number, line: Line, coordinate: 'x' | 'z') => Observation[];

export async function learnLine(
  { debug, bn }: PairingContext,
  multiplier: Multiplier,
): Promise<{ read: LineReader; offsets: number[] }> {
  const offsets = stopsOf(await debug({ window: LINE, functions: ['fp_multiply'] }), 'fp_multiply');
  const read: LineReader = (wave, start, line, coordinate) => {
    const { part, first } = MEETINGS[coordinate];
    return offsets
      .slice(first, first + 2)
      .flatMap(
        (offset, half) =>
          multiplier.observe(wave, start + offset, itemAt(line[part], half * bn.curve.limbCount)) ?? [],
      );
  };
  return { read, offsets };
}

/** For each Miller loop in the trace, where its lines start. */
export async function findLoops(
  { debug }: PairingContext,
  multiplier: Multiplier,
  offsets: number[],
  wave: Wave,
): Promise<number[][]> {
  const [own, timed] = await Promise.all([
    debug({ window: 'miller_loop', takesTrace: true, functions: [LINE] }),
    debug({ functions: ['miller_loop'] }),
  ]);
  const lines = stopsOf(own, LINE);
  const [first, second] = offsets as [number, number];
  const shape = learnShape(own, lines.slice(UNUSUAL_LINES), PRODUCTS_MATCHED * (second - first));
  const gaps = gapsOf(lines);
  const slack = Math.round(SLACK * own.samples.length);

  /** All the lines, if the one at `start` has this number. Each is found from its neighbour. */
  function follow(start: number, number: number): { starts: number[]; misfit: number } {
    const starts = lines.map(() => start);
    const misfits: number[] = [];
    const place = (line: number, near: number): void => {
      const found = multiplier.align(wave, near + first);
      starts[line] = found.start - first;
      misfits.push(found.misfit);
    };
    for (let line = number + 1; line < lines.length; line++)
      place(line, itemAt(starts, line - 1) + itemAt(gaps, line - 1));
    for (let line = number - 1; line >= 0; line--) place(line, itemAt(starts, line + 1) - itemAt(gaps, line));
    return { starts, misfit: meanOf(misfits) };
  }

  /** The hash also has products that look like a line, but no others follow at a loop's gaps. */
  function firstLoop(from: number, to: number): number[] | undefined {
    const start = findShape(wave, shape, { from, to });
    if (start === undefined) return undefined;
    const tries = Array.from({ length: UNUSUAL_LINES + 1 }, (_, number) => follow(start, number));
    const { starts, misfit } = tries.reduce((best, each) => (each.misfit < best.misfit ? each : best));
    return misfit < WORST_MISFIT ? starts : firstLoop(start + second, to);
  }

  let drift = 0;
  return stopsOf(timed, 'miller_loop').flatMap((usual) => {
    const starts = firstLoop(usual + drift - slack, Math.min(wave.samples.length, usual + drift + 2 * slack));
    if (!starts) return [];
    drift = itemAt(starts, 0) - itemAt(lines, 0) - usual;
    return [starts];
  });
}
