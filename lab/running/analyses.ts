// All that the lab can do with a device, in one shape: the attacks, and the tests beside them.
import { UserError } from '../../common/errors.ts';
import { findNamed } from '../../common/named.ts';
import { type Attack, ATTACKS, checkOptions, findAttack } from '../core/attack.ts';
import { type Device, findDevice } from '../core/device.ts';
import { type Experiment, takesInput } from '../core/experiment.ts';
import type { AnalysisRequest, Needs } from '../core/setup.ts';
import type { AnyStep } from '../core/steps.ts';
import type { Target } from '../core/target.ts';
import { type ConstancyFrame, constantTime } from '../evaluation/constant-time/check.ts';
import { snr, type SnrResult } from '../evaluation/snr/snr.ts';
import { type FaultsFrame, faultSweep } from '../evaluation/sweep/analysis.ts';
import { leakageTest, type TvlaFrame } from '../evaluation/tvla/run.ts';
import { nameSamples, type Place, traceableIn } from '../scope/blame.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { thinned } from '../statistics/thinning.ts';
import { type GarblingFrame, garblingSteps } from '../systems/otp/analyses/garbling/run.ts';
import { type GameFrame, leakageGame } from '../systems/pairing/analyses/game/run.ts';
import { reveal, type Revealed, UNKNOWN_TRUTH } from '../victim/reveal.ts';
import type { Job } from '../workers/pool.ts';
import { successRates, type SuccessResult } from './success/success.ts';

/** The truth, and the instruction behind each part's peak, are added after the attack has taken its step. */
export type AttackFrame = AnyStep & { truth: Revealed; places: (Place | null)[] };
export type { TvlaFrame };
export type SnrFrame = SnrResult & { view: 'snr'; place: Place | null };
export type SuccessFrame = SuccessResult & { view: 'success' };
/** Its curves over the samples are `thinned`. */
export type Frame =
  | AttackFrame
  | TvlaFrame
  | SnrFrame
  | SuccessFrame
  | FaultsFrame
  | GameFrame
  | GarblingFrame
  | ConstancyFrame;

/** Traces alone, which may have come from files. */
export interface TraceContext {
  job: Job;
  setup: AnalysisRequest;
  target: Target;
  prediction?: Float64Array;
  experiment?: Experiment;
  /** The user's firmware, if the experiment is on that. */
  file?: Uint8Array;
}

export interface AnalysisContext extends TraceContext {
  experiment: Experiment;
}

export interface Analysis extends Pick<Attack, 'name' | 'title' | 'summary' | 'active' | 'takesPrediction'> {
  isAttack?: boolean;
  /** Its target then only counts the cycles of a call. */
  takesNoTraces?: boolean;
  fits: (device: Device) => boolean;
  options: (setup: AnalysisRequest) => Attack['options'];
  needs: (setup: AnalysisRequest) => Needs;
  /** It has one of these two, by what it needs. The scope has neither: it is explored, not run. */
  read?: (context: TraceContext) => AsyncGenerator<Frame, void>;
  run?: (context: AnalysisContext) => AsyncGenerator<Frame, void>;
}

/** Names samples, each only once. One that is null is no peak, and has no name. */
function peakNamer(context: TraceContext): (positions: (number | null)[]) => Promise<(Place | null)[]> {
  const { job, file } = context;
  const experiment = traceableIn(context);
  const known = new Map<number | null, Place | null>([[null, null]]);
  return async (positions) => {
    const unknown = positions.filter((position): position is number => !known.has(position));
    const places = experiment && unknown.length > 0 ? await nameSamples(job, experiment, unknown, file) : [];
    for (const [index, position] of unknown.entries()) known.set(position, places[index] ?? null);
    return positions.map((position) => known.get(position) ?? null);
  };
}

function peaksOf(step: AnyStep): (number | null)[] {
  if (step.view !== 'guesses') return [];
  return step.parts.map(({ isAboveNoise, leaders, positions }) =>
    isAboveNoise || step.confirmed ? (positions[step.values.indexOf(leaders[0] ?? -1)] ?? null) : null,
  );
}

function ofAttack(attack: Attack): Analysis {
  return {
    ...attack,
    run: undefined,
    isAttack: true,
    options: () => attack.options,
    needs: () => ({ part: attack.part, traces: attack.traces }),
    async *[attack.active ? 'run' : 'read'](context: TraceContext) {
      const { job, setup, experiment, target, prediction } = context;
      const name = peakNamer(context);
      for await (const step of attack.run({
        target,
        statistics: statisticsOn(job),
        pace: 'watched',
        options: setup.options,
        prediction,
      })) {
        yield {
          ...step,
          truth: experiment ? await reveal(experiment, step) : UNKNOWN_TRUTH,
          places: await name(peaksOf(step)),
        };
      }
    },
  };
}

const scope: Analysis = {
  name: 'trace',
  title: 'Scope and debugger',
  summary: 'look at traces, down to the instruction behind each sample',
  fits: () => true,
  options: () => ({}),
  needs: ({ input }) => ({ inputs: input === null ? 'random' : 'fixed' }),
};

const signalToNoise: Analysis = {
  name: 'snr',
  title: 'Signal-to-noise ratio',
  summary: 'sort traces by one byte of the input, and see at which samples their means differ',
  fits: takesInput,
  options: () => ({
    byte: {
      values: Array.from({ length: 16 }, (_, byte) => String(byte)),
      help: 'the input byte to sort by',
    },
  }),
  needs: () => ({ part: 'start', traces: 10_000 }),
  async *read(context) {
    const name = peakNamer(context);
    for await (const result of snr(context.target, statisticsOn(context.job), {
      part: Number(context.setup.options.byte ?? 0),
      pace: 'watched',
    })) {
      const [place = null] = await name([result.maxSnr > result.noiseBand ? result.position : null]);
      yield { ...result, view: 'snr', snr: thinned(result.snr), place };
    }
  },
};

/** The attacks that can be repeated on this device, the usual one first. A sampler has no key to mark. */
function repeatable(device: Device): Attack[] {
  const fitting = ATTACKS.filter(
    (attack) => attack.fits(device) && !attack.active && device.kind !== 'sampler',
  );
  return fitting.toSorted((a, b) => Number(b.name === 'cpa') - Number(a.name === 'cpa'));
}

export function repeatedAttack({ devices, options }: AnalysisRequest): Attack {
  return findAttack(options.attack ?? repeatable(findDevice(devices?.[0]?.name ?? ''))[0]?.name ?? 'cpa');
}

const success: Analysis = {
  name: 'success',
  title: 'Success rate',
  summary: 'repeat an attack on fresh keys, and count how often it is right',
  fits: (device) => repeatable(device).length > 0,
  options: (setup) => ({
    attack: {
      values: repeatable(findDevice(setup.devices?.[0]?.name ?? '')).map(({ name }) => name),
      help: 'the attack to repeat',
    },
    ...repeatedAttack(setup).options,
    runs: { values: ['2', '3', '5', '10', '20', '50'], help: 'how many keys to attack at each noise' },
    noises: {
      values: ['2,4', '1,2,4', '1,2,3,4,6', '1,2,4,8', '0,1,2,4,8,16'],
      help: 'several levels of noise, in place of the one',
    },
  }),
  needs(setup) {
    const { part, traces } = repeatedAttack(setup);
    return { part, traces };
  },
  async *run({ job, setup, experiment }) {
    const plan = {
      runs: Number(setup.options.runs ?? 10),
      noises: setup.options.noises?.split(',').map(Number),
    };
    const attack = repeatedAttack(setup);
    const own = Object.fromEntries(Object.entries(setup.options).filter(([name]) => name in attack.options));
    for await (const result of successRates(job, experiment, attack, own, plan))
      yield { ...result, view: 'success' };
  },
};

export const ANALYSES = [
  ...ATTACKS.toSorted((a, b) => a.name.localeCompare(b.name)).map(ofAttack),
  scope,
  leakageTest,
  signalToNoise,
  success,
  constantTime,
  faultSweep,
  leakageGame,
  garblingSteps,
];

export function findAnalysis(name: string): Analysis {
  return findNamed(ANALYSES, name, 'attack or test');
}

/** The set-up's analysis, once its options are known to suit it. */
export function analysisOf(setup: AnalysisRequest): Analysis {
  const analysis = findAnalysis(setup.analysis);
  checkOptions({ name: analysis.name, options: analysis.options(setup) }, setup.options);
  if (setup.prediction !== null && !analysis.takesPrediction)
    throw new UserError(`${analysis.name} takes no typed prediction.`);
  if (setup.prepare?.length && !analysis.read)
    throw new UserError(`${analysis.name} does not work on a set of traces, so there is nothing to prepare.`);
  return analysis;
}
