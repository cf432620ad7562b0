// One attempt at a challenge: the student's plan against a device with a new key, under the budget.
import { UserError } from '../../common/errors.ts';
import { findDevice } from '../../lab/catalogue.ts';
import { type Analysis, isAttack } from '../../lab/core/analysis.ts';
import { DEFAULT_SETUP, type Setup } from '../../lab/core/setup.ts';
import { ANALYSES, type Frame } from '../../lab/running/analyses.ts';
import { Comparison, type DeviceSide } from '../../lab/running/playback/comparison.ts';
import type { PlaybackOptions, Typed } from '../../lab/running/playback/playback.ts';
import { type Opened, openSubject } from '../../lab/running/subjects.ts';
import { prepared } from '../../lab/traces/prepare/prepare.ts';
import { type Budget, Meter } from '../../lab/victim/budget.ts';
import type { Job } from '../../lab/workers/job.ts';
import type { Pool } from '../../lab/workers/pool.ts';
import type { Challenge, Plan } from './challenge.ts';

/** Only attacks: the scope and the tests would show the device's registers, or use its key. */
export function attacksOn({ device }: Challenge): Analysis[] {
  return ANALYSES.filter(isAttack).filter(({ fits }) => fits(findDevice(device.name)));
}

/** A plan's other fields are not read, so it cannot change the victim or the budget. */
export function setupOf(challenge: Challenge, plan: Plan, seed: number): Setup {
  const { device, conditions, budget } = challenge;
  const { analysis, options = {}, window = null, prediction = null, prepare } = plan;
  const attack = attacksOn(challenge).find(({ name }) => name === analysis);
  if (!attack) throw new UserError('Choose an attack first.');
  return {
    ...DEFAULT_SETUP,
    analysis,
    options,
    window,
    prediction: attack.takesPrediction ? prediction : null,
    ...(prepare?.length && { prepare }),
    ...conditions,
    devices: [device],
    seed,
    traces: (attack.active ? (budget.faults ?? budget.tokens) : undefined) ?? budget.traces ?? 1,
  };
}

/** The same device and probe on the scope, with a key that is no secret. */
export function practiceOn({ device, conditions }: Challenge): Setup {
  return { ...DEFAULT_SETUP, ...conditions, devices: [device], analysis: 'trace' };
}

export class Attempt extends Comparison {
  private meter?: Meter;

  constructor(
    pool: Pool,
    readonly challenge: Challenge,
    readonly plan: Plan,
    seed: number,
    tabulate?: PlaybackOptions['tabulate'],
  ) {
    super(pool, setupOf(challenge, plan, seed), { tabulate, untilConfirmed: true });
    // The usual title lists the switches, which could give the answer away.
    for (const side of this.state.sides) side.title = `The victim: ${side.experiment.device.title}`;
  }

  get spent(): Budget {
    return { ...this.meter?.spent };
  }

  /** Of the traces that an attack on recorded ones has spent, those that were calls to try a guess. */
  get tries(): number {
    return this.meter && !this.analysis.active ? this.meter.spent.traces - this.meter.recorded : 0;
  }

  /** By what the attack achieved, whichever it was. Undefined until it has ended. */
  get isSolved(): boolean | undefined {
    const { finished, sides } = this.state;
    if (!finished) return undefined;
    const last = sides[0]?.frames.at(-1);
    if (!last || !('confirmed' in last && 'truth' in last)) return false;
    return last.confirmed || (this.challenge.lesserAim !== undefined && last.success === true);
  }

  /** After Reset or Cancel the very same calls are made again, which tell nothing new. So the count starts again. */
  protected override async openSubject(job: Job, { experiment }: DeviceSide): Promise<Opened> {
    const opened = await openSubject(job, { experiment }, this.analysis);
    const { token } = opened.raw;
    this.meter = new Meter(this.challenge.budget);
    const raw = this.meter.around({ ...opened.raw, token: token && (() => token(this.challenge.flaw)) });
    return { ...opened, raw, target: await prepared(job, raw, this.setup.prepare, { signal: job.signal }) };
  }

  /** A rank would say how near each guess is. */
  protected override async *framesOf(job: Job, opened: Opened, typed: Typed): AsyncGenerator<Frame, void> {
    for await (const frame of super.framesOf(job, opened, typed))
      yield 'truth' in frame ? { ...frame, truth: { ...frame.truth, ranks: [], log2Rank: null } } : frame;
  }
}
