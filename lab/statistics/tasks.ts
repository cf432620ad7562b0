// The statistics that a worker can hold.
import { Correlation, Covariance, Overwriting, Welch } from '../../wasm/analysis/kernels.ts';
import { PairBlock } from '../../wasm/analysis/pairs.ts';
import { loadModule } from '../platform/binaries.ts';
import { discard } from '../platform/memory.ts';
import { movedWith } from '../workers/protocol.ts';
import { LimbSearch, type Products } from './limbs.ts';

/** The kernel copies what it needs of a batch, so the batch's memory is freed at once. */
function freeingBatches<Sums extends { add: (...args: never[]) => void }>(sums: Sums): Sums {
  const add = sums.add.bind(sums);
  sums.add = (...args) => {
    add(...args);
    for (const buffer of movedWith(args)) discard({ buffer: buffer as ArrayBuffer });
  };
  return sums;
}

export async function correlation(partCount: number): Promise<Correlation> {
  return freeingBatches(new Correlation(await loadModule('analysis'), partCount));
}

export async function overwriting(partCount: number, box: Uint8Array): Promise<Overwriting> {
  return freeingBatches(new Overwriting(await loadModule('analysis'), partCount, box));
}

export async function welch(order: 1 | 2, setCount?: number): Promise<Welch> {
  return freeingBatches(new Welch(await loadModule('analysis'), order, setCount));
}

export async function covariance(sampleCount: number): Promise<Covariance> {
  return freeingBatches(new Covariance(await loadModule('analysis'), sampleCount));
}

export async function pairBlock(setCount: number): Promise<PairBlock> {
  return freeingBatches(new PairBlock(await loadModule('analysis'), setCount));
}

export async function limbSearch(products: Products): Promise<LimbSearch> {
  return new LimbSearch(await loadModule('analysis'), products);
}
