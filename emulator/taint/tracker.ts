// Follows secrets through a program's calls. The work is done in native/taint.
import { UserError } from '../../common/errors.ts';
import { type Core, wordsAt } from '../core.ts';
import type { Program } from '../firmware/program.ts';
import { markMemory } from '../marking.ts';
import { type Reached, readFindings } from './findings.ts';
import { installMarks, type MarkUse } from './marks.ts';
import { bitsOfSecrets, type Secret, SECRET_ARGUMENTS, secretsInBits } from './secrets.ts';

export interface Following {
  secrets: readonly Secret[];
  /** Counts `public:` arguments with the input. */
  followsPublic?: boolean;
  /** Takes no notice of leaklab_declassify. */
  ignoresMarks?: boolean;
}

/** A subtraction or an XOR of something secret, which may be how the code compares it. */
export interface Comparison {
  address: number;
  operands: [number, number];
}

/** Once a machine has one, all its code is slower. Findings and coverage add up over all its calls. */
export class Tracker {
  readonly markUses: () => MarkUse[];
  private readonly core: Core;

  constructor(
    private readonly program: Program,
    private readonly following: Following,
  ) {
    this.core = program.machine.core;
    this.core.tracker_open(bitsOfSecrets(following.secrets));
    this.markUses = following.ignoresMarks ? () => [] : installMarks(program);
  }

  /** Makes the secret arguments secret, and all else public. No snapshot may be restored until the next time. */
  begin(): void {
    const { program } = this;
    this.core.tracker_reset();
    for (const secret of SECRET_ARGUMENTS) {
      const alsoPublic = secret === 'input' && this.following.followsPublic;
      const buffers = [...program.buffersOf(secret), ...(alsoPublic ? program.buffersOf('public') : [])];
      for (const { address, size } of buffers) markMemory(program.machine, secret, address, size);
    }
  }

  /** Secrets are followed all the time, but what they reach counts only from here. */
  startWatching(): void {
    this.core.comparisons_clear();
    this.core.tracker_watch(true);
  }

  stopWatching(): void {
    this.core.tracker_watch(false);
    if (this.core.shadow_is_full())
      throw new UserError('The call spreads its secrets over more than the limit of 16 MiB of memory.');
  }

  /** Those that the watched code has read since `begin`, as they are or in anything made from them. */
  get secretsRead(): Secret[] {
    return secretsInBits(this.core.tracker_secrets_read());
  }

  /** The latest branch on a secret that was not watched, since `begin`. */
  get earlierBranch(): number | null {
    const stored = this.core.tracker_earlier_branch() >>> 0;
    return stored === 0 ? null : stored - 1;
  }

  get findingCount(): number {
    return this.core.findings_count();
  }

  /** Whether the core has met more than it lists. */
  get hasUnlistedFindings(): boolean {
    return this.core.findings_have_more() !== 0;
  }

  findings(): Reached[] {
    return readFindings(this.core);
  }

  /** How many instructions have run. One whose public condition has always failed has not. */
  get ranCount(): number {
    return this.core.flow_ran_count();
  }

  /** For each instruction that the core has come to, whether it has run. */
  coverage(): Map<number, boolean> {
    const { core } = this;
    const reached = [...wordsAt(core, core.flow_reached(), core.flow_reached_count())];
    return new Map(reached.map((address) => [address, core.flow_has_run(address) !== 0]));
  }

  /** The latest few thousand since the watching began, each by its number among them all. */
  comparisons(): Map<number, Comparison> {
    const { core } = this;
    const latestFirst = new Map<number, Comparison>();
    for (let index = core.comparisons_count() - 1; index >= 0 && core.comparisons_at(index); index--) {
      const words = [...wordsAt(core, core.comparisons_at(index), 3)];
      const [address, ...operands] = words as [number, number, number];
      latestFirst.set(index, { address, operands });
    }
    return latestFirst;
  }
}
