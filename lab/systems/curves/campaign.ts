// A run of faulted calls against a curve's scalar: the budget, the bits so far, and the steps that show them.
import { equalBytes } from '@noble/curves/utils.js';
import { UserError } from '../../../common/errors.ts';
import type { Attack } from '../../core/analysis.ts';
import type { Chosen } from '../../core/options.ts';
import type { Arrival, Debugged } from '../../core/second-device.ts';
import { type Evidence, type ScalarStep, UNKNOWN_BIT } from '../../core/steps.ts';
import type { Answer, Session, Target } from '../../core/target.ts';
import type { AttackContext } from '../../techniques/context.ts';
import { debuggerOf } from '../../techniques/second-device.ts';
import { type CurveFirmware, curveOf } from './curve.ts';
import {
  CONFIRMED,
  confirmScalar,
  countKnown,
  describeSpent,
  fromBits,
  NOT_CONFIRMED,
  startingBits,
  toKey,
} from './secret.ts';

/** So many unread bits are tried both ways on the public key. */
const MOST_UNREAD = 4;

/** Ends an attack at once, with the reason as its message. */
class Halt extends Error {}

export type Ending = Pick<ScalarStep, 'explanation'> & Partial<Pick<ScalarStep, 'key' | 'success'>>;

/** Yields a sentence for each step. */
export type Course = AsyncGenerator<string, Ending>;

/** A plot that grows by a point at a time. */
export class Chart {
  private readonly points: { x: number; y: number; kind: number }[] = [];

  constructor(private readonly frame: Omit<Evidence, 'x' | 'y' | 'classes'>) {}

  add(x: number, y: number, kind: number): void {
    this.points.push({ x, y, kind });
  }

  get evidence(): Evidence {
    return {
      ...this.frame,
      x: Float64Array.from(this.points, ({ x }) => x),
      y: Float64Array.from(this.points, ({ y }) => y),
      classes: Uint8Array.from(this.points, ({ kind }) => kind),
    };
  }

  /** A row for each class. */
  get tally(): ScalarStep['findings'] {
    return this.frame.classNames.map((answer, index) => ({
      answer,
      calls: this.points.filter(({ kind }) => kind === index).length,
    }));
  }
}

export const BIT_AXIS = 'Key bit (position)';

export const timeChart = (classNames: string[]): Chart =>
  new Chart({
    title: 'How long each faulted call took',
    xName: BIT_AXIS,
    yName: 'Beyond a clean call (modelled cycles)',
    classNames,
    threshold: null,
  });

export const isZeros = ({ output }: Answer): boolean => output?.every((byte) => byte === 0) ?? false;

export const gave = ({ output }: Answer, bytes: Uint8Array | null): boolean =>
  output !== null && bytes !== null && equalBytes(output, bytes);

export class Campaign {
  readonly bits: Int8Array;
  charts: Chart[] = [];
  /** Without these, the table counts the first chart's classes. */
  findings?: ScalarStep['findings'];
  /** Without this, it is the share of the bits that are known. */
  progress?: number;
  calls = 0;
  private hasSurvivedZeros = false;

  constructor(
    readonly target: Target,
    readonly firmware: CurveFirmware,
    private readonly session: Session,
  ) {
    this.bits = startingBits(firmware.format);
  }

  /** The attacker's own device, with this scalar as its key. */
  rehearse(scalar: bigint, functions: string[], most?: number): Promise<Debugged> {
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
    const { arrivals } = await this.rehearse(2n ** 254n, functions, 1);
    return Math.min(...Object.values<Arrival[]>(arrivals).flatMap((each) => each.map(({ cycle }) => cycle)));
  }

  /** Gives the fault that does this to a bit of the loop's copy of the scalar, or of the key, as soon as that is loaded. */
  async aimAtScalar(kind: 'flip' | 'clear', strike?: string): Promise<(position: number) => string> {
    const { firmware } = this;
    const struck = strike === 'key' ? (firmware.bare ?? firmware) : firmware;
    const cycle = await this.firstArrival(struck.loaded(this.target));
    return (position) => `${kind}:${struck.scalar}/${firmware.format.size}:${position}@c:${cycle}`;
  }

  /** A call for each list of faults, or as many as the budget has left. */
  async send(volley: string[][], point = this.firmware.base): Promise<Answer[]> {
    const { target, bits } = this;
    if (this.calls >= target.traceCount) throw new Halt(describeSpent(this.calls, 'calls', bits));
    const input = this.firmware.encode(point);
    const shots = volley.slice(0, target.traceCount - this.calls).map((faults) => ({ input, faults }));
    const answers = [];
    for await (const answer of this.session.inject(shots)) answers.push(answer);
    this.calls += answers.length;
    return answers;
  }

  /** On the base point, so its output is the public key. */
  async cleanCall(): Promise<Answer> {
    const [answer] = (await this.send([[]])) as [Answer];
    if (gave(answer, this.target.publicKey ?? null)) return answer;
    throw new Halt(
      this.calls > 1
        ? 'The device answered a fault with zeros, and now it fails without one too. It has erased its key, and the attack ends with it.'
        : 'Even without a fault the device does not give its public key, so there is nothing to compare with.',
    );
  }

  /** As `send`, on the base point. After the first answer of zeros, it makes sure that there is still a key. */
  async fire(volley: string[][]): Promise<Answer[]> {
    const answers = await this.send(volley);
    if (!this.hasSurvivedZeros && answers.some(isZeros)) {
      await this.cleanCall();
      this.hasSurvivedZeros = true;
    }
    return answers;
  }

  /** The highest first. */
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

  /** Tests the bits on the public key. */
  async conclude(how: string, otherwise = NOT_CONFIRMED): Promise<Ending> {
    const { unread, bits, firmware } = this;
    if (unread.length > MOST_UNREAD) return { explanation: otherwise };
    for (let guess = 0; guess < 2 ** unread.length; guess++) {
      for (const [index, position] of unread.entries()) bits[position] = (guess >> index) & 1;
      const key = await confirmScalar(this.target, firmware.format, fromBits(bits));
      if (key) return { key, explanation: `${how} ${CONFIRMED}` };
    }
    for (const position of unread) bits[position] = UNKNOWN_BIT;
    return { explanation: otherwise };
  }
}

export interface Plan<Own extends Attack> {
  method(options: Chosen<Own['options']>): Pick<ScalarStep, 'guessed' | 'predicted'>;
  course(campaign: Campaign, options: Chosen<Own['options']>): Course;
}

/** Gives the `run` of an attack. `Own` is the type of its descriptor. */
export function faultAttack<Own extends Attack>(
  plan: Plan<Own>,
): (context: AttackContext<Own>) => AsyncGenerator<ScalarStep, void> {
  return async function* ({ target, options: given }) {
    if (!target.session)
      throw new UserError('This attack chooses its calls and faults, so it needs a device, not a file.');
    const campaign = new Campaign(target, curveOf(target), await target.session());
    const stepOf = ({ key = null, ...rest }: Ending, progress: number): ScalarStep => ({
      view: 'scalar',
      spent: 'calls',
      traces: campaign.calls,
      message: null,
      progress,
      ...plan.method(given),
      ...rest,
      key,
      confirmed: key !== null,
      bits: campaign.bits.slice(),
      evidence: campaign.charts.map(({ evidence }) => evidence),
      findings: [...(campaign.findings ?? campaign.charts[0]?.tally ?? [])],
    });

    const course = plan.course(campaign, given);
    try {
      let next = await course.next();
      for (; !next.done; next = await course.next()) {
        const progress = campaign.progress ?? countKnown(campaign.bits) / campaign.bits.length;
        // A page takes full progress for the verdict, which is still to come.
        yield stepOf({ explanation: next.value }, Math.min(progress, 0.99));
      }
      yield stepOf(next.value, 1);
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
      yield stepOf({ explanation: error.message }, 1);
    }
  };
}
