// Three checks of the user's firmware, each traced to lines of its source. docs/formats.md has the JSON.
import { formatCount } from '../../emulator/errors.ts';
import { LineTable } from '../../emulator/firmware/lines.ts';
import type { TermName } from '../../emulator/tracing/models.ts';
import { INPUTS_VARYING, tvla, type Varied } from '../analyses/tvla.ts';
import { withProgress } from '../attacker/bench.ts';
import { checkConstancy, type ConstancyResult, type Finding } from '../constant-time/check.ts';
import { defineExperiment, deviceOf, drawnSize, type Experiment } from '../experiment/experiment.ts';
import { blame, type Place, withTerms } from '../scope/blame.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { parseGoal } from '../sweep/goal.ts';
import { sweep, type SweepResult } from '../sweep/sweep.ts';
import { openDeviceBench } from '../victim/device-bench.ts';
import { firmwareOf } from '../victim/rig.ts';
import type { Job } from '../worker/pool.ts';
import { inSubjob } from '../worker/subjob.ts';
import { findSource, type Sources } from './sources.ts';

export const REPORT_VERSION = 1;

export const CHECKS = ['tvla', 'constant-time', 'sweep'] as const;
export type Check = (typeof CHECKS)[number];

export interface ReportPlan {
  name: string;
  /** Its window is the leakage test's. The other two checks take the whole call. */
  experiment: Experiment;
  file?: Uint8Array;
  sources: Sources;
  /** Unless told: all, but the sweep only if there is a goal. */
  checks?: Check[];
  varied?: Varied;
  order?: 1 | 2;
  goal?: string;
  kind?: string;
}

/** A line of C, or an instruction that has none. */
export type Where = Omit<Place, 'instruction'> & { source: string | null };

export interface Leak extends Where {
  /** Of the line's strongest instruction. */
  instruction: string;
  maxT: number;
  samples: number;
  terms?: TermName[];
}

interface Section {
  passed: boolean;
  explanation: string;
}

export interface Report {
  version: number;
  name: string;
  /** Without the key, and without the bytes of any hex: argument, which may be one. */
  experiment: Omit<Experiment, 'key' | 'attack' | 'inputs'>;
  passed: boolean;
  tvla?: Section & {
    traces: number;
    samples: number;
    maxT: number;
    threshold: number;
    peaks: number[];
    lines: Leak[];
  };
  constantTime?: Section & Pick<ConstancyResult, 'calls' | 'cycles'> & { findings: (Finding & Where)[] };
  sweep?: Section &
    Pick<SweepResult, 'counts'> & { tries: number; breaches: (Where & { faults: string[] })[] };
}

const [PEAK_COLUMNS, MOST_BREACHES] = [800, 1000];

/** The greatest |t| in each of some equal stretches. */
function peaksOf(t: Float64Array): number[] {
  const peaks = new Array<number>(Math.min(PEAK_COLUMNS, t.length)).fill(0);
  for (const [sample, value] of t.entries()) {
    const column = Math.floor((sample * peaks.length) / t.length);
    peaks[column] = Math.max(peaks[column] ?? 0, Math.round(100 * Math.abs(value)) / 100);
  }
  return peaks;
}

class Reporter {
  constructor(
    private readonly job: Job,
    private readonly plan: ReportPlan,
    private readonly tell: (fraction: number) => void,
  ) {}

  private withSource<Found extends Pick<Place, 'file' | 'line'>>(
    found: Found,
  ): Found & { source: string | null } {
    const text = found.file === null ? undefined : findSource(this.plan.sources, found.file);
    return { ...found, source: text?.split('\n')[(found.line ?? 0) - 1]?.trim().slice(0, 200) ?? null };
  }

  async tvla(): Promise<Report['tvla']> {
    const { job, plan } = this;
    const { file, order = 1, varied = drawnSize(plan.experiment, 'input') > 0 ? 'input' : 'key' } = plan;
    const experiment = defineExperiment({ ...plan.experiment, inputs: INPUTS_VARYING[varied] });
    const { t, traces, maxT, threshold, leaks, explanation } = await inSubjob(job, async (subjob) => {
      const bench = withProgress(await openDeviceBench(subjob, experiment, file), (done) =>
        this.tell(done / experiment.traces),
      );
      return tvla(bench, statisticsOn(subjob), order, varied);
    });
    const lines = new Map<string, Leak>();
    for (const culprit of await withTerms(
      job,
      experiment,
      await blame(job, experiment, t, threshold, file),
      order,
      file,
    )) {
      const { value, count, terms, address, instruction, file: path, line } = culprit;
      const name = path === null ? String(address) : `${path}:${line ?? ''}`;
      const leak =
        lines.get(name) ??
        this.withSource({
          address,
          instruction,
          function: culprit.function,
          file: path,
          line,
          maxT: Math.abs(value),
          samples: 0,
          terms,
        });
      lines.set(name, {
        ...leak,
        samples: leak.samples + count,
        terms: leak.terms && [...new Set([...leak.terms, ...(terms ?? [])])],
      });
    }
    return {
      passed: !leaks,
      explanation,
      traces,
      samples: t.length,
      maxT,
      threshold,
      peaks: peaksOf(t),
      lines: [...lines.values()],
    };
  }

  async constantTime(): Promise<Report['constantTime']> {
    const { experiment, file, varied } = this.plan;
    for await (const { progress, constantTime, explanation, calls, cycles, findings } of checkConstancy(
      this.job,
      { ...experiment, window: null },
      varied,
      file,
    )) {
      this.tell(progress);
      if (progress === 1)
        return {
          passed: constantTime,
          explanation,
          calls,
          cycles,
          findings: findings.map((each) => this.withSource(each)),
        };
    }
    return undefined;
  }

  async sweep(): Promise<Report['sweep']> {
    const { file, kind = 'skip' } = this.plan;
    const experiment: Experiment = { ...this.plan.experiment, window: null, inputs: 'fixed' };
    const goal = this.plan.goal ?? (deviceOf(experiment)?.breach ? undefined : 'wrong');
    const table = new LineTable(await firmwareOf(experiment, file));
    for await (const { tries, total, counts, coverage, deed = '' } of sweep(
      this.job,
      experiment,
      { kind, goal },
      file,
    )) {
      this.tell(tries.length / total);
      if (tries.length < total) continue;
      const met = tries.filter(({ isBreach }) => isBreach);
      const breaches = met.slice(0, MOST_BREACHES).map(({ faults, struck }) => {
        const address = struck?.address ?? 0;
        return this.withSource({
          faults,
          address,
          function: struck?.function ?? null,
          ...(table.lineAt(address) ?? { file: null, line: null }),
        });
      });
      const how = coverage === 'random' ? 'at random, as the call is long' : 'one at each instruction';
      const explanation = `Of ${formatCount(total)} tries of ${kind}, ${how}, ${met.length > 0 ? formatCount(met.length) : 'none'} ${deed}.`;
      return { passed: met.length === 0, explanation, tries: total, counts, breaches };
    }
    return undefined;
  }
}

function withoutSecrets(experiment: Experiment): Report['experiment'] {
  const { device } = experiment;
  const shown = Object.entries(experiment).filter(([name]) => !['key', 'attack', 'inputs'].includes(name));
  const masked =
    typeof device === 'string'
      ? device
      : { ...device, calls: device.calls.map((call) => call.replace(/hex\s*:[^,)]*/g, 'hex:…')) };
  return { ...(Object.fromEntries(shown) as Report['experiment']), device: masked };
}

/** `tell` hears which check is running, and how far that is. */
export async function makeReport(
  job: Job,
  plan: ReportPlan,
  tell?: (check: Check, fraction: number) => void,
): Promise<Report> {
  const { name, experiment, goal } = plan;
  if (goal !== undefined) parseGoal(goal);
  const hasGoal = goal !== undefined || deviceOf(experiment)?.breach !== undefined;
  const checks = plan.checks ?? CHECKS.filter((check) => check !== 'sweep' || hasGoal);
  const run = <Result>(
    check: Check,
    work: (reporter: Reporter) => Promise<Result>,
  ): Promise<Result> | undefined =>
    checks.includes(check) ? work(new Reporter(job, plan, (fraction) => tell?.(check, fraction))) : undefined;
  const sections = {
    tvla: await run('tvla', (reporter) => reporter.tvla()),
    constantTime: await run('constant-time', (reporter) => reporter.constantTime()),
    sweep: await run('sweep', (reporter) => reporter.sweep()),
  };
  const passed = Object.values(sections).every((section) => section?.passed !== false);
  return { version: REPORT_VERSION, name, experiment: withoutSecrets(experiment), passed, ...sections };
}
