// Reads a multiplication in G1 from one trace. On the M3 a product's time depends on its data, so each
// operation is known by its longest stretch without a product, and is looked for from the one before.
import { itemAt, upTo } from '../../../common/arrays.ts';
import { type Debugged, stopsOf } from '../../core/second-device.ts';
import type { Evidence } from '../../core/steps.ts';
import { type Method, plot, TURN_AXES } from '../../techniques/evidence.ts';
import type { Wave } from '../../techniques/segments.ts';
import { bestMatch, findShape, learnShape, type Shape } from '../../techniques/shapes.ts';
import { gapsOf, indexOfGreatest } from '../../techniques/vectors.ts';
import type { PairingContext } from './secret.ts';

/** How far from its usual place an operation is looked for. */
const REACH = 1200;

/** One sample in this many is a landmark. The others mostly follow the data. */
const SAMPLES_PER_LANDMARK = 4;

/** What an attack that reads a scalar in this way says about itself. */
export const BY_SHAPES: Method = {
  spent: 'traces',
  guessed: 'Nothing. Each operation is matched with the shapes that a second device has shown.',
  predicted: 'A doubling with an addition after it is a 1, and a doubling alone is a 0.',
};

/** A doubling or an addition, as the second device has shown it. */
interface OperationShape {
  isAddition: boolean;
  shape: Shape;
  /** The samples from the operation's start: to that stretch, to each product, and to the next operation. */
  mark: number;
  products: number[];
  length: number;
}

export interface Operation {
  isAddition: boolean;
  start: number;
}

export interface ScalarReader {
  /** The first run of operations from this sample on. It begins with a doubling. */
  read(wave: Wave, from?: number): Operation[];
  /** The samples from the start of an addition to its product of the addend's x and Z^2. */
  toProductOfX: number;
}

const medianOf = (values: number[]): number =>
  itemAt(
    values.toSorted((a, b) => a - b),
    values.length >> 1,
  );

function learnOperation(own: Debugged, name: string): OperationShape {
  const all = [...stopsOf(own, 'g1_double'), ...stopsOf(own, 'g1_add')].sort((a, b) => a - b);
  const multiplies = stopsOf(own, 'fp_multiply');
  const examples = stopsOf(own, name)
    .slice(4, -1)
    .map((start) => {
      const end = itemAt(all, all.indexOf(start) + 1);
      return { start, end, products: multiplies.filter((each) => each > start && each < end) };
    });
  const products = itemAt(examples, 0).products.map((_, index) =>
    medianOf(examples.map((each) => itemAt(each.products, index) - each.start)),
  );
  const gaps = gapsOf(products);
  const after = 1 + indexOfGreatest(gaps);
  const stretch = Math.max(...gaps) - medianOf(gaps.filter((gap) => gap < 1.05 * Math.min(...gaps)));
  const starts = examples.map((each) => itemAt(each.products, after) - stretch);
  return {
    isAddition: name === 'g1_add',
    shape: learnShape(own, starts, stretch, Math.floor(stretch / SAMPLES_PER_LANDMARK)),
    mark: itemAt(products, after) - stretch,
    products,
    length: medianOf(examples.map(({ start, end }) => end - start)),
  };
}

export async function learnScalarReader({ debug }: PairingContext): Promise<ScalarReader> {
  const own = await debug({
    device: 'mac/sampler',
    switches: { sampler: 'random-scalar' },
    takesTrace: true,
    window: 'g1_multiply_vartime',
    functions: ['g1_double', 'g1_add', 'fp_multiply'],
  });
  const doubling = learnOperation(own, 'g1_double');
  const addition = learnOperation(own, 'g1_add');

  function nearest(wave: Wave, usual: number): { kind: OperationShape; start: number } | undefined {
    for (let shift = 0; shift <= REACH; shift++) {
      for (const kind of [doubling, addition]) {
        const places = [usual + kind.mark - shift, usual + kind.mark + shift];
        const found = bestMatch(wave, kind.shape, shift === 0 ? places.slice(1) : places);
        if (found === undefined) continue;
        // A stretch is a run of like sums, and so also matches itself a sum earlier or later.
        const around = upTo(shift ? 2 * kind.shape.length : 0).map((at) => found - kind.shape.length + at);
        return { kind, start: (bestMatch(wave, kind.shape, around) ?? found) - kind.mark };
      }
    }
    return undefined;
  }

  return {
    toProductOfX: itemAt(addition.products, 1),
    read(wave, from = 0) {
      const first = findShape(wave, doubling.shape, { from, to: wave.samples.length });
      const operations: Operation[] = [];
      let next = first === undefined ? undefined : { kind: doubling, start: first - doubling.mark };
      for (; next; next = nearest(wave, next.start + next.kind.length))
        operations.push({ isAddition: next.kind.isAddition, start: next.start });
      return operations;
    },
  };
}

/** From the leading 1, each doubling doubles the scalar so far, and each addition adds 1. */
export const scalarOf = (operations: Operation[]): bigint =>
  operations.reduce((scalar, { isAddition }) => (isAddition ? scalar + 1n : 2n * scalar), 1n);

export function plotTurns(title: string, operations: Operation[]): Evidence {
  const doublings = operations.flatMap(({ isAddition, start }, at) =>
    isAddition ? [] : { start, bit: Number(operations[at + 1]?.isAddition ?? false) },
  );
  const lengths = gapsOf(doublings.map(({ start }) => start));
  const axes = { ...TURN_AXES, title, classNames: ['a doubling alone: 0', 'a doubling and an addition: 1'] };
  return plot(
    axes,
    lengths.map((cycles, turn) => [turn + 1, cycles, itemAt(doublings, turn).bit]),
  );
}
