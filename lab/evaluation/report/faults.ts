// The report's sweep of faults: on a refused input, and on near misses of the right one.
import { countOf, formatCount } from '../../../common/format.ts';
import type { Experiment } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import { firmwareOf } from '../../victim/images.ts';
import { type Aim, aimAt, withInput } from '../sweep/aim.ts';
import { OUTCOMES, sweep, type SweepResult } from '../sweep/sweep.ts';
import type { Allowed } from '../taint/allowances.ts';
import { Locations } from '../taint/locations.ts';
import type { Reporting, Section, Where } from './plan.ts';

/** It names its input only in words: a near miss is nearly the secret. */
export type Breach = Where & { faults: string[]; input: string };

export interface FaultSection extends Section {
  /** These two are of all the inputs together. */
  tries: number;
  counts: SweepResult['counts'];
  inputs: { input: string; tries: number; breaches: number }[];
  breaches: Breach[];
  allowed: Allowed<Breach>[];
}

const MOST_BREACHES = 1000;

async function sweepAll(
  { job, plan, tell }: Reporting,
  experiment: Experiment,
  { goal, nearMisses }: Aim,
): Promise<(SweepResult & { input: string })[]> {
  const { kind = 'skip' } = plan;
  const subjects = [
    { input: experiment.input === null ? 'a random input' : 'the given input', experiment },
    ...nearMisses.map(({ description, input }) => ({
      input: description,
      experiment: withInput(experiment, input),
    })),
  ];
  const results = [];
  for (const [index, subject] of subjects.entries()) {
    const result = await lastOf(sweep(job, subject.experiment, { kind, goal }), ({ tries, total }) =>
      tell((index + tries.length / total) / subjects.length),
    );
    results.push({ ...result, input: subject.input });
  }
  return results;
}

/** Nothing where the user asked for no sweep, and there is no goal to sweep for. */
export async function testFaults(reporting: Reporting): Promise<FaultSection | undefined> {
  const { job, plan, allowances, withSource } = reporting;
  const { kind = 'skip', checks } = plan;
  const experiment: Experiment = { ...plan.experiment, window: null, inputs: 'fixed' };
  const aim = await aimAt(job, experiment, plan.goal);
  if (!aim.goal && !checks) return undefined;
  const results = await sweepAll(reporting, experiment, { ...aim, goal: aim.goal ?? 'wrong' });

  const locations = new Locations(await firmwareOf(experiment));
  const found = results.flatMap(({ tries, input }) =>
    tries
      .filter(({ isBreach }) => isBreach)
      .map(({ faults, struck }) => ({ ...locations.at(struck?.address ?? 0), faults, input })),
  );
  const { counted, allowed } = allowances.split(found);
  const inputs = results.map(({ input, total }) => ({
    input,
    tries: total,
    breaches: counted.filter((breach) => breach.input === input).length,
  }));
  const counts = { harmless: 0, caught: 0, crashed: 0, missed: 0 };
  for (const result of results) for (const outcome of OUTCOMES) counts[outcome] += result.counts[outcome];

  const [{ coverage, deed = '' }] = results as [SweepResult & { input: string }];
  const tries = inputs.reduce((sum, each) => sum + each.tries, 0);
  const how = coverage === 'random' ? 'at random, as the call is long' : 'one at each instruction';
  const total = `Of ${formatCount(tries)} tries of ${kind}, ${how}, ${counted.length > 0 ? formatCount(counted.length) : 'none'} ${deed}${allowed.length > 0 ? `, apart from ${formatCount(allowed.length)} allowed` : ''}.`;
  const byInput =
    inputs.length > 1
      ? `It was swept on ${countOf(inputs.length, 'input')}: ${inputs.map(({ input, breaches }) => `${input} (${formatCount(breaches)})`).join(', ')}.`
      : 'No near miss was tried, as the code was not seen to compare its input with anything.';
  return {
    passed: counted.length === 0,
    explanation: `${total} ${byInput}`,
    tries,
    counts,
    inputs,
    breaches: counted.slice(0, MOST_BREACHES).map(withSource),
    allowed: allowed.slice(0, MOST_BREACHES).map(withSource),
  };
}
