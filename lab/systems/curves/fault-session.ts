// A session of faulted calls against a curve's scalar: the budget, the bits so far, and the steps that show them.
import { equalBytes } from '@noble/curves/utils.js';
import { itemAt } from '../../../common/arrays.ts';
import type { Debugged } from '../../core/second-device.ts';
import { type ScalarStep, UNKNOWN_BIT } from '../../core/steps.ts';
import type { Answer, Session, Target } from '../../core/target.ts';
import { debuggerOf, requireSession } from '../../techniques/access.ts';
import { type Method, plot, type PlotAxes, type PlotPoint } from '../../techniques/evidence.ts';
import type { Affine } from './affine.ts';
import { type CurveFirmware, curveOf } from './curve.ts';
import {
  CONFIRMED,
  confirmScalar,
  countKnown,
  describeSpent,
  fromBits,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
  startingBits,
  toKey,
} from './secret.ts';

/** So many unread bits are tried both ways on the public key. */
const MOST_UNREAD = 4;

/** Ends an attack at once, with the reason as its message. */
class Halt extends Error {}

export type Ending = Pick<ScalarStep, 'explanation'> & Partial<Pick<ScalarStep, 'key' | 'success'>>;

/** The work of a fault attack. It yields a sentence for each step, and returns its ending. */
export type FaultSteps = AsyncGenerator<string, Ending>;

export const BIT_AXIS = 'Key bit (position)';

export const TIME_AXES = {
  title: 'How long each faulted call took',
  xName: BIT_AXIS,
  yName: 'Beyond a clean call (modelled cycles)',
};

export const isZeros = ({ output }: Answer): boolean => output?.every((byte) => byte === 0) ?? false;

export const gave = ({ output }: Answer, bytes: Uint8Array | null): boolean =>
  output !== null && bytes !== null && equalBytes(output, bytes);

export class FaultSession {
  readonly firmware: CurveFirmware;
  readonly bits: Int8Array;
  /** Without these, the table counts the points of each class in the first plot. */
  findings?: ScalarStep['findings'];
  /** Without this, the progress is the share of the bits that are known. */
  progress?: number;
  /** What the faulted calls are sent: the base point, unless an attack chooses another. */
  point: Affine;
  calls = 0;
  private readonly plots: { axes: PlotAxes; points: PlotPoint[] }[] = [];
  private hasSurvivedZeros = false;

  constructor(
    readonly target: Target,
    private readonly device: Session,
  ) {
    this.firmware = curveOf(target);
    this.bits = startingBits(this.firmware.format);
    this.point = this.firmware.base;
  }

  /** Adds a plot to every later step, and gives the list that its points go in. */
  addPlot(axes: PlotAxes): PlotPoint[] {
    const points: PlotPoint[] = [];
    this.plots.push({ axes, points });
    return points;
  }

  /** What a step shows of the work so far. */
  get shown(): Partial<ScalarStep> {
    const [first] = this.plots;
    const tally = first?.axes.classNames.map((answer, index) => ({
      answer,
      calls: first.points.filter(([, , kind]) => kind === index).length,
    }));
    return {
      bits: this.bits,
      evidence: this.plots.map(({ axes, points }) => plot(axes, points)),
      findings: [...(this.findings ?? tally ?? [])],
    };
  }

  /** Runs the second device on the base point, with this scalar as its key. */
  debug(scalar: bigint, functions: string[], most?: number): Promise<Debugged> {
    const { format, base } = this.firmware;
    return debuggerOf(this.target)({
      key: toKey(format, scalar),
      input: this.firmware.encode(base),
      functions,
      most,
    });
  }

  /** The earliest arrival at any of these functions, which must come before the key matters. */
  async firstArrival(...functions: string[]): Promise<number> {
    const { arrivals } = await this.debug(2n ** 254n, functions, 1);
    return Math.min(
      ...Object.values(arrivals)
        .flat()
        .map(({ cycle }) => cycle),
    );
  }

  /** Gives the fault that does this to a bit of the loop's copy of the scalar, or of the key, as soon as that is loaded. */
  async aimAtScalar(kind: 'flip' | 'clear', strike?: string): Promise<(position: number) => string> {
    const { firmware } = this;
    const struck = strike === 'key' ? (firmware.bare ?? firmware) : firmware;
    const cycle = await this.firstArrival(struck.loaded(this.target));
    return (position) => `${kind}:${struck.scalar}/${firmware.format.size}:${position}@c:${cycle}`;
  }

  /** Makes a call for each list of faults, or as many as the budget has left. */
  async send(faultLists: string[][], point = this.point): Promise<Answer[]> {
    const { target, bits } = this;
    if (this.calls >= target.traceCount) throw new Halt(describeSpent(this.calls, bits));
    const input = this.firmware.encode(point);
    const shots = faultLists.slice(0, target.traceCount - this.calls).map((faults) => ({ input, faults }));
    const answers = [];
    for await (const answer of this.device.inject(shots)) answers.push(answer);
    this.calls += answers.length;
    return answers;
  }

  /** A call without faults. It is on the base point, so its output is the public key. */
  async cleanCall(): Promise<Answer> {
    const answer = itemAt(await this.send([[]], this.firmware.base), 0);
    if (gave(answer, this.target.publicKey ?? null)) return answer;
    throw new Halt(
      this.calls > 1
        ? 'The device answered a fault with zeros, and now it fails without one too. It has erased its key, and the attack ends with it.'
        : 'Even without a fault the device does not give its public key, so there is nothing to compare with.',
    );
  }

  /** As `send`. After the first answer of zeros, it makes sure that there is still a key. */
  async inject(faultLists: string[][]): Promise<Answer[]> {
    const answers = await this.send(faultLists);
    if (!this.hasSurvivedZeros && answers.some(isZeros)) {
      await this.cleanCall();
      this.hasSurvivedZeros = true;
    }
    return answers;
  }

  /** The positions of the unknown bits, the highest first. */
  get unread(): number[] {
    return [...this.bits.keys()].filter((position) => this.bits[position] === UNKNOWN_BIT).reverse();
  }

  forget(): void {
    this.bits.set(startingBits(this.firmware.format));
  }

  /** Withdraws what was read, once it has proved to mean nothing. */
  fail(explanation: string): Ending {
    this.forget();
    return { explanation };
  }

  /** Tests the bits on the public key. `how` says how they were read, and `otherwise` is said if they are wrong. */
  async conclude(how: string, otherwise = NOT_CONFIRMED): Promise<Ending> {
    const { unread, firmware } = this;
    if (unread.length > MOST_UNREAD) return { explanation: otherwise };
    const bits = this.bits.slice();
    for (let guess = 0; guess < 2 ** unread.length; guess++) {
      for (const [index, position] of unread.entries()) bits[position] = (guess >> index) & 1;
      const key = await confirmScalar(this.target, firmware.format, fromBits(bits));
      if (key) return { key, explanation: `${how} ${CONFIRMED}` };
    }
    return { explanation: otherwise };
  }
}

/** Runs a fault attack: `work` makes the calls, and each of its sentences becomes a step. */
export async function* attackByFaults(
  target: Target,
  sentences: Omit<Method, 'spent'>,
  work: (session: FaultSession) => FaultSteps,
): AsyncGenerator<ScalarStep, void> {
  const session = new FaultSession(target, await requireSession(target));
  const method: ScalarMethod = { format: session.firmware.format, spent: 'calls', ...sentences };
  const stepOf = ({ explanation, ...rest }: Ending, progress = 1): ScalarStep =>
    scalarStep(method, session.calls, explanation, { ...session.shown, ...rest, progress });

  const steps = work(session);
  try {
    let next = await steps.next();
    for (; !next.done; next = await steps.next()) {
      const progress = session.progress ?? countKnown(session.bits) / session.bits.length;
      // A page takes full progress for the verdict, which is still to come.
      yield stepOf({ explanation: next.value }, Math.min(progress, 0.99));
    }
    yield stepOf(next.value);
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    yield stepOf({ explanation: error.message });
  }
}
