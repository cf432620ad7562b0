// A worker's side of the check. It follows the secrets through as many calls as it takes to reach the code, and then
// compares calls, for a witness to each finding.
import { UserError } from '../../../common/errors.ts';
import { clamp } from '../../../common/numbers.ts';
import type { Disassembler } from '../../../emulator/debugging/disassembler.ts';
import { hasArgument } from '../../../emulator/firmware/call.ts';
import type { Reached } from '../../../emulator/taint/findings.ts';
import type { Secret } from '../../../emulator/taint/secrets.ts';
import type { Experiment } from '../../core/experiment.ts';
import { loadDisassembler } from '../../scope/track.ts';
import { finish, type Work } from '../../workers/work.ts';
import type { Allowed } from '../taint/allowances.ts';
import { type Evidence, weighEvidence } from '../taint/evidence.ts';
import { type Followed, Follower } from '../taint/follower.ts';
import { type Location, Locations } from '../taint/locations.ts';
import { findRightInput, FOLLOWING_INPUT } from '../taint/right-input.ts';
import { secretsOf } from '../taint/secrets.ts';
import { type Values, Variations } from '../taint/values.ts';
import { type Finding, FindingNamer } from './findings.ts';
import { Pairs } from './pairs.ts';

/** A call of leaklab_declassify that the code came to. */
interface Declassified extends Location {
  /** How often it made a secret public. */
  applied: number;
  /** How often it was not applied, as the firmware does not show whether that path made the call. */
  passedBy: number;
}

export interface Constancy extends Evidence {
  /** The secrets that were followed. */
  varied: Secret[];
  /** The calls made so far, and how far that is, from 0 to 1. */
  calls: number;
  progress: number;
  /** Of the window. */
  cycles: { least: number; most: number };
  /** Nothing that differs from call to call reached a branch or an address, so one call stands for all. */
  hasOnePath: boolean;
  findings: Finding[];
  /** There were more than are listed. */
  isCutShort: boolean;
  declassified: Declassified[];
}

/** Where the path can differ, this many cycles are followed, within these counts of calls. */
const FOLLOWED_CYCLES = 2 ** 22;
const LEAST_FOLLOWED = 8;
const MOST_FOLLOWED = 512;

/** The same for the calls that are compared, for each secret. */
const COMPARED_CYCLES = 2 ** 24;
const LEAST_COMPARED = 4;
const MOST_COMPARED = 259;

/** Witnesses are sought around so many of the calls that brought new findings. */
const MOST_BASES = 4;

/** The search for the right input makes some hundred calls. Where the verdict is known, only so short a one is worth it. */
const LONGEST_SEARCHED = 2 ** 17;

export class Checker {
  private readonly locations: Locations;
  private readonly namer: FindingNamer;
  private readonly followed: Followed[] = [];
  private readonly cycles = { least: Infinity, most: 0 };
  private calls = 0;
  private hasOnePath = false;
  /** The values of the calls that brought new findings. */
  private readonly bases: Values[] = [];
  private rightValues?: Values;
  private readonly witnesses = new Map<number, Secret>();
  /** Findings that data flow cannot see, since a branch before the window handed the secret on. */
  private readonly indirect: Reached[] = [];

  private constructor(
    private readonly experiment: Experiment,
    private readonly secrets: Secret[],
    private readonly follower: Follower,
    private readonly variations: Variations,
    disassemble: Disassembler,
  ) {
    const { program } = follower.plain;
    this.locations = new Locations(program.firmware);
    this.namer = new FindingNamer(program, this.locations, disassemble);
  }

  static async open(experiment: Experiment, secrets: Secret[]): Promise<Checker> {
    if (experiment.faults.length > 0)
      throw new UserError('The constant-time check is of the code as it is. Take the faults off.');
    const follower = await Follower.open(experiment, { secrets });
    return new Checker(
      experiment,
      secrets,
      follower,
      await Variations.open(experiment),
      await loadDisassembler(),
    );
  }

  private count(cycles: number | null): void {
    this.calls++;
    if (cycles === null) return;
    this.cycles.least = Math.min(this.cycles.least, cycles);
    this.cycles.most = Math.max(this.cycles.most, cycles);
  }

  private *follow(values: Values): Work<Followed> {
    const { follower } = this;
    const known = follower.tracker.findingCount;
    const call = yield* follower.follow(values);
    this.followed.push(call);
    this.count(call.ending.crash === null ? call.window.to - call.window.from : null);
    if (follower.tracker.findingCount > known) this.bases.push(values);
    return call;
  }

  private get declassified(): Declassified[] {
    const { follower, locations } = this;
    return follower.tracker
      .markUses()
      .filter(({ applied, passedBy }) => applied + passedBy > 0)
      .map((use) => ({ ...locations.at(use.address), ...use }));
  }

  /** Whether a secret has steered the code, be that a finding or not. */
  private get isSteered(): boolean {
    return this.follower.tracker.findingCount > 0 || this.declassified.length > 0;
  }

  private get earlierBranch(): number | null {
    return this.followed.find(({ earlierBranch }) => earlierBranch !== null)?.earlierBranch ?? null;
  }

  /** What comes after a check runs only for the input that it accepts, which chance would never give. */
  private async followRightInput(base: Values): Promise<void> {
    const searching = await Follower.open(this.experiment, FOLLOWING_INPUT);
    const { input, pieces } = await finish(findRightInput(searching, this.variations, base));
    if (pieces.length === 0) return;
    this.rightValues = { ...base, input };
    await finish(this.follow(this.rightValues));
  }

  /** Yields how far it is. */
  private async *explore(base: Values): AsyncGenerator<number> {
    const { follower, variations } = this;
    const { window } = await finish(this.follow(base));
    const hasPublicValues =
      hasArgument(follower.plain.program.calls, 'public') ||
      secretsOf(this.experiment).length > this.secrets.length;
    this.hasOnePath = !hasPublicValues && !this.isSteered && this.earlierBranch === null;
    if (this.hasOnePath) return;

    const count = clamp(Math.floor(FOLLOWED_CYCLES / window.to), LEAST_FOLLOWED, MOST_FOLLOWED);
    for (let index = 0; index < count; index++) {
      yield index / count;
      await finish(this.follow(variations.exploring(index)));
    }
    const isWorthSearching = window.to <= LONGEST_SEARCHED || this.declassified.length > 0;
    if (this.isSteered && base.input.length > 0 && isWorthSearching) await this.followRightInput(base);
  }

  /** The pairs of calls to compare, each with the secret in which they differ. */
  private *pairsAround(bases: Values[], count: number): Generator<[Secret, Values, Values]> {
    const { variations } = this;
    for (const base of bases) {
      for (const secret of this.secrets) {
        if (secret === 'input' && this.rightValues?.key === base.key)
          yield [secret, base, variations.withInput(base, this.rightValues.input)];
        for (let index = 0; index < count; index++)
          yield [secret, base, variations.varying(secret, index, base)];
      }
    }
  }

  /** Yields how far it is. */
  private async *compare(base: Values): AsyncGenerator<number> {
    const { follower, earlierBranch } = this;
    const findings = follower.tracker.findings().filter(({ sink }) => sink !== 'condition');
    if (findings.length === 0 && earlierBranch === null) return;

    // Each of these is two machines, and so is opened only if it is needed.
    const pairs = await Pairs.open(this.experiment);
    const unmarked =
      earlierBranch === null
        ? undefined
        : await Follower.open(this.experiment, { secrets: this.secrets, ignoresMarks: true });
    const bases = [...new Set([this.rightValues ?? base, base, ...this.bases])].slice(0, MOST_BASES);
    const count = clamp(
      Math.floor(COMPARED_CYCLES / this.cycles.most / bases.length),
      LEAST_COMPARED,
      MOST_COMPARED,
    );
    let done = 0;
    for (const [secret, first, second] of this.pairsAround(bases, count)) {
      yield done++ / (bases.length * this.secrets.length * (count + 1));
      const isWanted = ({ address, secrets }: Reached): boolean =>
        secrets.includes(secret) && !this.witnesses.has(address);
      if (!unmarked && !findings.some(isWanted)) continue;
      const { addresses, cycles } = await finish(pairs.compare(first, second));
      this.count(cycles);
      for (const address of addresses.keys())
        if (!this.witnesses.has(address)) this.witnesses.set(address, secret);

      // Only the first difference is sure to come from outside the window. Any later one may follow from that.
      const [[address, sink] = []] = addresses;
      if (!unmarked || address === undefined || !sink) continue;
      const isKnown = (): boolean =>
        [...unmarked.tracker.findings(), ...this.indirect].some((each) => each.address === address);
      if (!isKnown()) await finish(unmarked.follow(first));
      if (isKnown()) continue;
      const way = [earlierBranch, null];
      this.indirect.push({ address, itState: 0, sink, callers: [], secrets: [secret], source: secret, way });
    }
  }

  private resultAt(progress: number): Constancy {
    const { follower, namer, locations } = this;
    const { tracker } = follower;
    const findings = namer.name([...tracker.findings(), ...this.indirect]);
    const evidence =
      progress < 1
        ? { unread: [], notRun: [], lack: null }
        : weighEvidence(follower, this.secrets, this.followed, locations);
    return {
      ...evidence,
      varied: this.secrets,
      calls: this.calls,
      progress,
      cycles: { ...this.cycles },
      hasOnePath: this.hasOnePath,
      findings: findings.map((each) => ({ ...each, witness: this.witnesses.get(each.address) ?? null })),
      isCutShort: tracker.hasUnlistedFindings,
      declassified: this.declassified,
    };
  }

  /** Yields the result so far a few times, and the whole at the end. */
  async *run(): AsyncGenerator<Constancy, void> {
    const base = this.variations.given;
    const phases = [this.explore(base), this.compare(base)];
    let shown = -Infinity;
    for (const [done, phase] of phases.entries()) {
      for await (const share of phase) {
        const progress = (done + share) / phases.length;
        if (progress < shown + 1 / 8) continue;
        shown = progress;
        yield this.resultAt(progress);
      }
    }
    yield this.resultAt(1);
  }
}

export interface Verdict extends Omit<Constancy, 'lack'> {
  /** Those that fail nothing, and are not among `findings`. */
  allowed: Allowed<Finding>[];
  constantTime: boolean;
}
