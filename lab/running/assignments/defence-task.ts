// Makes a task of the lecturer's C. It finds out which checks break that C, and judges any solution that comes with it.
import { UserError } from '../../../common/errors.ts';
import { formatCount, listOf } from '../../../common/format.ts';
import { findNamed } from '../../../common/named.ts';
import { lastOf } from '../../core/pace.ts';
import type { Job } from '../../workers/job.ts';
import { describeFirstError } from '../images.ts';
import { tryCode } from '../workshop/trial.ts';
import { judgeSource, setupFor } from './defences.ts';
import { OFFERED_CHECKS, USUAL_GOAL } from './offered-checks.ts';
import {
  type Defence,
  type DefenceCheck,
  MOST_SOURCE_LENGTH,
  sourceNameSchema,
  wordingOf,
} from './own-tasks.ts';
import { describeScoring } from './scoring.ts';

const MOST_FILES = 8;

/** Par is a solution's cycles with room for another release's compiler, and the budget is a multiple of par. */
const PAR_PER_SOLUTION = 1.1;
const BUDGET_PER_PAR = 2;

/** Where there is no solution to go by. */
const BUDGET_PER_STARTER = 10;

/** A solution is judged under this, so that its cycles can set the budget. */
const MOST_BUDGET = 10_000_000;

export interface DefenceRequest extends Pick<Defence, 'calls' | 'cpu' | 'level'> {
  title: string;
  question?: string;
  /** The first is the one that students edit. */
  files: { name: string; text: string }[];
  /** Names from `OFFERED_CHECKS`. */
  checks: string[];
  window?: string;
  goal?: string;
  budget?: number;
  par?: number;
  /** The lecturer's own text of the first file. It is judged, and is no part of the task. */
  solution?: string;
}

export interface MadeDefence {
  defence: Defence;
  /** For the lecturer, in sentences. */
  notes: string[];
}

type Report = (fraction: number, doing: string) => void;

function filesOf({ files, solution }: DefenceRequest): Pick<Defence, 'file' | 'starter' | 'fixed'> {
  const [first, ...others] = files;
  if (!first?.name.endsWith('.c'))
    throw new UserError('The first file must be the .c file that students edit.');
  if (files.length > MOST_FILES) throw new UserError(`A defence may have at most ${MOST_FILES} files.`);
  for (const [index, { name, text }] of files.entries()) {
    if (!sourceNameSchema.safeParse(name).success)
      throw new UserError(`Give "${name}" a name such as lock.c or lock.h, of letters, digits, - and _.`);
    if (files.findIndex((file) => file.name === name) < index)
      throw new UserError(`Two files are called ${name}.`);
    if (text.length > MOST_SOURCE_LENGTH)
      throw new UserError(
        `${name} has ${formatCount(text.length)} characters, and may have ${formatCount(MOST_SOURCE_LENGTH)}.`,
      );
    if (index > 0 && text === solution)
      throw new UserError(
        `${name} is your solution, and students would be given it. Leave it out of the files.`,
      );
  }
  const fixed = Object.fromEntries(others.map(({ name, text }) => [name, text]));
  return { file: first.name, starter: first.text, fixed };
}

function checksOf({ checks, window, goal = USUAL_GOAL }: DefenceRequest): DefenceCheck[] {
  if (checks.length === 0) throw new UserError('Choose at least one attack or test.');
  return [...new Set(checks)].map((name) => {
    const { title, analysis, options, model, traces, takes } = findNamed(OFFERED_CHECKS, name, 'check');
    return {
      title,
      analysis,
      options: takes === 'goal' ? { ...options, goal } : options,
      model,
      window: takes === 'window' ? window : undefined,
      traces,
    };
  });
}

async function tryStarter(
  job: Job,
  draft: Defence,
  check: DefenceCheck,
): Promise<{ isBroken: boolean; cycles: number }> {
  const { elf, diagnostics, results, price, checks } = await lastOf(
    tryCode(job, setupFor(draft, [draft.starter], check)),
  );
  if (!elf) throw new UserError(`Your C does not compile. ${describeFirstError(diagnostics)}`);
  if (!price) throw new UserError(results?.explanation);
  const outcome = checks[0]?.edited;
  if (outcome?.status !== 'broken' && outcome?.status !== 'holds')
    throw new UserError(`"${check.title}" cannot test your C. ${outcome?.explanation ?? ''}`);
  return { isBroken: outcome.status === 'broken', cycles: price.cycles };
}

async function cyclesOfSolution(job: Job, draft: Defence, solution: string): Promise<number> {
  const { verdict, price } = await lastOf(judgeSource(job, draft, solution));
  if (verdict?.passes && price) return price.cycles;
  throw new UserError(`Your solution does not pass. ${verdict?.message ?? ''}`);
}

function cyclesAllowed(
  { budget, par }: DefenceRequest,
  starter: number,
  solution?: number,
): Pick<Defence, 'mostCycles' | 'par'> {
  const aim = par ?? (solution && Math.ceil(PAR_PER_SOLUTION * solution));
  const mostCycles = budget ?? (aim ? BUDGET_PER_PAR * aim : BUDGET_PER_STARTER * starter);
  if (par && par > mostCycles)
    throw new UserError('Par earns full marks, so it may not be more than the budget.');
  if (solution && solution > mostCycles)
    throw new UserError(
      `Your solution takes ${formatCount(solution)} modelled cycles, which is over the budget.`,
    );
  return { mostCycles, par: Math.min(mostCycles, aim ?? mostCycles) };
}

export async function makeDefenceTask(
  job: Job,
  request: DefenceRequest,
  report: Report,
): Promise<MadeDefence> {
  const { calls, cpu, level, solution } = request;
  const files = filesOf(request);
  const checks = checksOf(request);
  if (
    [request.budget, request.par].some(
      (cycles = 1) => !Number.isInteger(cycles) || cycles < 1 || cycles > MOST_BUDGET,
    )
  )
    throw new UserError(
      `The budget and par must be whole numbers of cycles, from 1 to ${formatCount(MOST_BUDGET)}.`,
    );
  const usual = `Change ${files.file} so that it gives the same results, and the attacks on it fail.`;
  const draft: Defence = {
    ...wordingOf(request, usual),
    ...files,
    kind: 'defence',
    calls,
    cpu,
    level,
    attacks: [],
    guards: [],
    mostCycles: MOST_BUDGET,
    par: MOST_BUDGET,
  };

  let starterCycles = 0;
  for (const [index, check] of checks.entries()) {
    report(index / (checks.length + 1), `Attacking your C: ${check.title}`);
    const { isBroken, cycles } = await tryStarter(job, draft, check);
    (isBroken ? draft.attacks : draft.guards).push(check);
    starterCycles = cycles;
  }
  if (draft.attacks.length === 0)
    throw new UserError('None of those checks breaks your C, so students would have nothing to mend.');
  report(checks.length / (checks.length + 1), 'Judging your solution');
  const solved = solution === undefined ? undefined : await cyclesOfSolution(job, draft, solution);

  const defence = { ...draft, ...cyclesAllowed(request, starterCycles, solved) };
  const named = (list: DefenceCheck[]): string => listOf(list.map(({ title }) => `"${title}"`));
  const notes = [
    `Your C takes ${formatCount(starterCycles)} modelled cycles, and is broken by ${named(defence.attacks)}.`,
    defence.guards.length > 0 && `It withstands ${named(defence.guards)}, and so must the students’ code.`,
    solved === undefined
      ? 'You gave no solution, so nothing shows that the task can be solved.'
      : `Your solution holds, in ${formatCount(solved)} modelled cycles. Students are not given it.`,
    describeScoring(defence),
  ];
  return { defence, notes: notes.filter((note) => note !== false) };
}
