// One-time memories: tamper-proof, one for each of the receiver's input bits.
import type { Label } from '../../../wasm/crypto/otp/otp.ts';

/** One memory whose used bit never sets; or all of them setting it only after they have answered. */
export const FLAWS = ['stuck', 'late'] as const;
export type Flaw = (typeof FLAWS)[number];

export interface Released {
  label: Label;
  /** Its part of the hold-off. */
  share: Uint8Array;
}

export interface Contents {
  labels: [Label, Label];
  share: Uint8Array;
  flaw?: Flaw;
}

export class OneTimeMemories {
  readonly #contents: Contents[];
  readonly #used: Uint8Array;

  constructor(contents: Contents[]) {
    this.#contents = contents;
    this.#used = new Uint8Array(contents.length);
  }

  /**
   * Null if it refuses. A query has two steps: the used bit is set, and then one label goes out.
   * With `cut`, the power fails between them.
   */
  query(index: number, bit: number, { cut = false } = {}): Released | null {
    const contents = this.#contents[index];
    if (!contents || this.#used[index]) return null;
    const { labels, share, flaw } = contents;
    let released: Released | null = null;
    const burn = (): void => {
      if (flaw !== 'stuck') this.#used[index] = 1;
    };
    const release = (): void => {
      released = { label: labels[bit ? 1 : 0].slice(), share: share.slice() };
    };
    const steps = flaw === 'late' ? [release, burn] : [burn, release];
    for (const step of steps.slice(0, cut ? 1 : 2)) step();
    return released;
  }

  /** For the emulator's snapshots, which turn back time itself. It is static so that no token offers it. */
  static save(memories: OneTimeMemories): () => void {
    const used = memories.#used.slice();
    return () => memories.#used.set(used);
  }
}
