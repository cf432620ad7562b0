// Three checks of the user's firmware, each traced to lines of its source. docs/reference/formats.md has the JSON.
import type { Cpu } from '../../../emulator/machine.ts';
import { type Experiment, type StoredExperiment, storedForm } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import { firmwareOf } from '../../victim/images.ts';
import type { Job } from '../../workers/job.ts';
import { checkConstancy } from '../constant-time/check.ts';
import type { Verdict } from '../constant-time/checker.ts';
import type { Finding } from '../constant-time/findings.ts';
import { parseGoal } from '../sweep/goal.ts';
import { Allowances, type Allowed } from '../taint/allowances.ts';
import { NoEvidence } from '../taint/evidence.ts';
import { type FaultSection, testFaults } from './faults.ts';
import { type Check, CHECKS, type Reporting, type ReportPlan, type Section, type Where } from './plan.ts';
import { type PowerSection, testPower } from './power-section.ts';
import { findSource } from './sources.ts';

const REPORT_VERSION = 1;

export interface TimeSection
  extends Section, Pick<Verdict, 'varied' | 'calls' | 'cycles' | 'declassified' | 'unread' | 'notRun'> {
  findings: (Finding & Where)[];
  allowed: Allowed<Finding & Where>[];
}

export interface Report {
  version: number;
  name: string;
  cpu: Cpu;
  /** Without the key, and without the bytes of any hex: argument, which may be one. */
  experiment: Omit<StoredExperiment, 'key' | 'inputs'>;
  /** The places that the user allows, as they were given. */
  allow: string[];
  passed: boolean;
  tvla?: PowerSection;
  constantTime?: TimeSection;
  sweep?: FaultSection;
  /** For each check that found nothing but has not passed either: why not. Such a check has no section. */
  untested: Partial<Record<Check, string>>;
}

const LONGEST_QUOTE = 200;

async function testTime({ job, plan, withSource, tell }: Reporting): Promise<TimeSection> {
  const { experiment, varied: only, allow } = plan;
  // In a library, the line that the user can mend is the one that called it.
  const quoted = <Found extends Finding>(finding: Found): Found & Where => ({
    ...finding,
    source: withSource(finding.caller ?? finding).source,
  });
  const result = await lastOf(
    checkConstancy(job, { ...experiment, window: null }, { only, allow }),
    ({ progress }) => tell(progress),
  );
  const { constantTime: passed, explanation, varied, calls, cycles, declassified, unread, notRun } = result;
  const findings = result.findings.map(quoted);
  const allowed = result.allowed.map(quoted);
  return { passed, explanation, varied, calls, cycles, findings, allowed, declassified, unread, notRun };
}

function withoutSecrets(experiment: Experiment): Report['experiment'] {
  const stored = storedForm(experiment);
  const { device } = stored;
  const shown = Object.entries(stored).filter(([name]) => !['key', 'inputs'].includes(name));
  const masked =
    typeof device === 'string'
      ? device
      : { ...device, calls: device.calls.map((call) => call.replace(/hex\s*:[^,)]*/g, 'hex:…')) };
  return { ...(Object.fromEntries(shown) as Report['experiment']), device: masked };
}

/** `tell` hears which check is running, and how far that is. It throws NoEvidence in place of an empty pass. */
export async function makeReport(
  job: Job,
  plan: ReportPlan,
  tell?: (check: Check, fraction: number) => void,
): Promise<Report> {
  const { name, experiment, goal, sources, allow = [], checks = CHECKS } = plan;
  if (goal !== undefined) parseGoal(goal);
  const allowances = new Allowances(allow, await firmwareOf(experiment));
  const withSource: Reporting['withSource'] = (found) => {
    const text = found.file === null ? undefined : findSource(sources, found.file);
    const line = text?.split('\n')[(found.line ?? 0) - 1];
    return { ...found, source: line?.trim().slice(0, LONGEST_QUOTE) ?? null };
  };

  const untested: Report['untested'] = {};
  async function run<Result>(
    check: Check,
    test: (reporting: Reporting) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (!checks.includes(check)) return undefined;
    try {
      return await test({ job, plan, allowances, withSource, tell: (fraction) => tell?.(check, fraction) });
    } catch (error) {
      if (!(error instanceof NoEvidence)) throw error;
      untested[check] = error.message;
      return undefined;
    }
  }
  const tvla = await run('tvla', testPower);
  const constantTime = await run('constant-time', testTime);
  const sweep = await run('sweep', testFaults);

  const passed = [tvla, constantTime, sweep].every((section) => section?.passed !== false);
  const [lack] = Object.values(untested);
  if (passed && lack !== undefined) throw new NoEvidence(lack);
  const shown = { name, cpu: experiment.cpu, experiment: withoutSecrets(experiment), allow };
  return { version: REPORT_VERSION, ...shown, passed, tvla, constantTime, sweep, untested };
}
