// A worker's side of the check: it changes one secret at a time, and compares each call with the first.
import type { Disassembler } from '../../emulator/debugging/disassembler.ts';
import { UserError } from '../../emulator/errors.ts';
import { VARIED, type Varied } from '../analyses/tvla.ts';
import { deviceOf, drawnSize, type Experiment } from '../experiment/experiment.ts';
import { loadDisassembler, type Place, Track } from '../scope/track.ts';
import { type Draw, Draws } from '../victim/draws.ts';
import { Rig } from '../victim/rig.ts';
import type { Work } from '../worker/measure.ts';
import { Comparer, type Difference, DIFFERENCES } from './compare.ts';
import { type Path, recordPath, type Rigs } from './path.ts';

export interface Finding extends Place {
  kind: Difference;
  dependsOn: Varied[];
  /** Where it was called from, if it has no source of its own, as in a library. */
  caller: Place | null;
}

export interface Constancy {
  varied: Varied[];
  /** The calls made so far, and how far that is, from 0 to 1. */
  calls: number;
  progress: number;
  /** Of the window. */
  cycles: { least: number; most: number };
  findings: Finding[];
}

type Values = Pick<Draw, 'input' | 'key'>;

/** Each secret takes as many values as fit in these cycles: all three of the odd ones and 256 more, at best. */
const [CYCLES_PER_SECRET, LEAST_VALUES, MOST_VALUES] = [2 ** 24, 4, 259];

/** The key is varied under the first input, and under some that led down another path. */
const MOST_BASES = 3;

const MOST_FINDINGS = 500;

const [CONDITIONAL_RETURN, SETS_FLAGS] = [/^(pop|bx)[a-z]{2}\b/, /^(cmp|cmn|tst|teq|[a-z]{3}s)\b/];
const IT_BLOCK_REACH = 6;

export class Checker {
  readonly result: Constancy;
  private readonly comparer = new Comparer();
  private readonly found = new Map<string, Finding>();
  private readonly steps: Work<void>;

  private constructor(
    private readonly rigs: Rigs,
    private readonly fresh: Draws,
    private readonly disassemble: Disassembler,
    varied: Varied[],
  ) {
    this.result = { varied, calls: 0, progress: 0, cycles: { least: Infinity, most: 0 }, findings: [] };
    this.steps = this.run();
  }

  static async open(given: Experiment, only?: Varied, file?: Uint8Array): Promise<Checker> {
    const has = (role: Varied): boolean => drawnSize(given, role) > 0;
    const varied = VARIED.filter((role) => has(role) && role === (only ?? role));
    if (varied.length === 0)
      throw new UserError(
        `There is nothing to vary: no call has ${only === 'input' ? 'an input:N' : only ? 'a key:N' : 'a key:N or an input:N'} argument.`,
      );
    const experiment: Experiment = {
      ...given,
      inputs: has('key') ? 'fixed-vs-random-key' : 'fixed',
      jitter: 0,
    };
    const rigs = { following: await Rig.open(experiment, file), accessing: await Rig.open(experiment, file) };
    const fresh = new Draws({ ...given, inputs: 'random' }, await deviceOf(given)?.openSender?.());
    return new Checker(rigs, fresh, await loadDisassembler(), varied);
  }

  private impose(values: Values): void {
    for (const { draws } of [this.rigs.following, this.rigs.accessing]) draws.imposed = values;
  }

  private *record(values: Values): Work<Path> {
    this.impose(values);
    const path = yield* recordPath(this.rigs);
    const [{ cycles }, taken = 0] = [this.result, path.starts[path.length]];
    this.result.cycles = { least: Math.min(cycles.least, taken), most: Math.max(cycles.most, taken) };
    this.result.calls++;
    return path;
  }

  /** Random values seldom get past a comparison's first byte. So where any bytes will do, that one takes every value. */
  private valueFor(role: Varied, index: number, { input, key = new Uint8Array() }: Values): Uint8Array {
    const bytes = role === 'key' ? this.fresh.keyFor(index + 1) : this.fresh.forCall(index + 1).input.slice();
    const { alphabet, shapeKey, shapeInput, openSender, checkKey, checkInput } =
      deviceOf(this.rigs.following.experiment) ?? {};
    if (alphabet ?? (role === 'key' ? (shapeKey ?? checkKey) : (shapeInput ?? openSender ?? checkInput)))
      return bytes;
    const other = role === 'key' ? input : key;
    if (index === 0) return bytes.map((byte, at) => other[at % other.length] ?? byte);
    return index < 3 ? bytes.fill(index === 1 ? 0 : 255) : bytes.fill(index * 167, 0, 1);
  }

  /** Of instruction number `at` in the call with the values now imposed. */
  private *placeOf(track: Track, { starts }: Path, at: number): Work<Place> {
    return track.placeOf(yield* track.stopAt(starts[at] ?? 0), this.disassemble);
  }

  /** A compiler gives a conditional return the line of the function's end. What decided it says more. */
  private *decidingLine(track: Track, path: Path, at: number): Work<Partial<Place>> {
    for (let before = at - 1; before >= Math.max(0, at - IT_BLOCK_REACH); before--) {
      const { instruction, file, line } = yield* this.placeOf(track, path, before);
      if (SETS_FLAGS.test(instruction)) return { file, line };
    }
    return {};
  }

  /** Says whether the call took a branch that no other has. */
  private *compare(base: Values, first: Path, role: Varied, value: Uint8Array): Work<boolean> {
    const seen = new Map<number, [Difference, number]>();
    this.comparer.compare(first, yield* this.record({ ...base, [role]: value }), (kind, at) => {
      const address = first.addresses[at] ?? 0;
      if (!seen.has(address)) seen.set(address, [kind, at]);
    });
    let [track, isNewBranch]: [Track?, boolean?] = [];
    for (const [address, [kind, at]] of seen) {
      let finding = this.found.get(`${kind} ${address}`);
      if (!finding && this.found.size < MOST_FINDINGS) {
        this.impose(base);
        track ??= yield* Track.open(this.rigs.following, 0, 0);
        const place = yield* this.placeOf(track, first, at);
        if (CONDITIONAL_RETURN.test(place.instruction))
          Object.assign(place, yield* this.decidingLine(track, first, at));
        const call =
          place.file === null ? first.depths.subarray(0, at).lastIndexOf((first.depths[at] ?? 0) - 1) : -1;
        finding = {
          ...place,
          kind,
          dependsOn: [],
          caller: call < 0 ? null : yield* this.placeOf(track, first, call),
        };
        this.found.set(`${kind} ${address}`, finding);
        isNewBranch ||= kind === 'branch';
      }
      if (finding && !finding.dependsOn.includes(role)) finding.dependsOn.push(role);
    }
    return isNewBranch === true;
  }

  private *run(): Work<void> {
    const { following } = this.rigs;
    const { varied } = this.result;
    const { input, key: drawn } = following.draws.forCall(0);
    const bases: Values[] = [{ input, key: drawn && following.draws.key }];
    this.impose(bases[0] as Values);
    // It explains a crash, a hang or an empty window.
    const { crash, cycles } = yield* following.call(0, false);
    if (crash !== null) throw new UserError(`The device ${crash}`);
    yield* following.locate(0, Infinity);
    const count = Math.max(LEAST_VALUES, Math.min(MOST_VALUES, Math.floor(CYCLES_PER_SECRET / cycles)));

    for (const [turn, role] of varied.entries()) {
      const tried = [...bases];
      for (const [place, base] of tried.entries()) {
        const first = yield* this.record(base);
        for (let index = 0; index < count; index++) {
          const value = this.valueFor(role, index, base);
          const isNew = yield* this.compare(base, first, role, value);
          if (isNew && role === 'input' && bases.length < MOST_BASES) bases.push({ ...base, input: value });
          this.result.progress = (turn + (place + index / count) / tried.length) / varied.length;
          yield;
        }
      }
    }
    this.result.progress = 1;
  }

  /** Goes on for about this share of the whole. */
  *advance(share: number): Work<Constancy> {
    const goal = this.result.progress + share;
    while (this.result.progress < goal && !this.steps.next().done) yield;
    const findings = [...this.found.values()].sort(
      (a, b) => DIFFERENCES.indexOf(a.kind) - DIFFERENCES.indexOf(b.kind) || a.address - b.address,
    );
    return { ...this.result, findings };
  }
}
