// Compares calls that differ in one secret. A difference is a witness: it shows that a finding is real.
import type { Sink } from '../../../emulator/taint/findings.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Work } from '../../workers/work.ts';
import type { Values } from '../taint/values.ts';
import { Comparer } from './compare.ts';
import { openRigs, type Path, recordPath, type Rigs } from './path.ts';

export interface Differences {
  /** The instructions that differed, in the order in which they first did. */
  addresses: Map<number, Sink>;
  /** Of the second call's window, unless that was too long to compare to its end. */
  cycles: number | null;
}

export class Pairs {
  private readonly comparer = new Comparer();
  private first?: { values: Values; path: Path | null };

  private constructor(private readonly rigs: Rigs) {}

  static async open(experiment: Experiment): Promise<Pairs> {
    return new Pairs(await openRigs(experiment));
  }

  *compare(base: Values, other: Values): Work<Differences> {
    if (this.first?.values !== base) this.first = { values: base, path: yield* recordPath(this.rigs, base) };
    const { path } = this.first;
    const second = path && (yield* recordPath(this.rigs, other));
    const addresses = new Map<number, Sink>();
    if (!second) return { addresses, cycles: null };
    this.comparer.compare(path, second, (kind, at) => {
      const address = path.addresses[at] as number;
      if (!addresses.has(address)) addresses.set(address, kind);
    });
    return { addresses, cycles: second.isCut ? null : (second.starts[second.length] as number) };
  }
}
