import { randomInt } from 'node:crypto';
import { compileFunction } from 'node:vm';
import type { Command } from 'commander';
import { countOf } from '../../common/format.ts';
import { predictionHelpers } from '../../lab/systems/aes/predictions.ts';
import { MOST_WORKERS, Pool } from '../../lab/workers/pool.ts';
import { checkLesson, type Failure } from '../../lessons/check.ts';
import { findLesson, LESSONS, type ListedLesson } from '../../lessons/course.ts';
import { checkRecap } from '../../lessons/recaps/check.ts';
import { type Recap, RECAPS } from '../../lessons/recaps/recaps.ts';
import { wholeNumberIn } from '../support/options.ts';
import { openOwnSandbox } from '../support/own-scripts.ts';
import { report, table } from '../support/report.ts';

const STEP_FAILED = 1;

/** Only for the expressions in our own lessons. What a user types never gets here. */
async function tabulateOwn(source: string): Promise<Float64Array> {
  const { sbox, invSbox } = await predictionHelpers();
  const weight = (value: number): number => value.toString(2).replaceAll('0', '').length;
  const helpers = {
    sbox: (x: number) => sbox[x],
    invSbox: (x: number) => invSbox[x],
    weight,
    distance: (a: number, b: number) => weight(a ^ b),
  };
  const predict = compileFunction(`return ${source}`, ['input', 'guess', ...Object.keys(helpers)]) as (
    ...args: unknown[]
  ) => number;
  return Float64Array.from({ length: 256 * 256 }, (_, index) =>
    predict(index >> 8, index & 255, ...Object.values(helpers)),
  );
}

const OWN_INTERPRETERS = { tabulate: tabulateOwn, openSandbox: openOwnSandbox };

interface Replayed {
  name: string;
  steps: number;
  seeds: number;
  /** On so many of the seeds. */
  passed: number;
  failures: Failure[];
}

const findLessonOrRecap = (name: string): ListedLesson | Recap =>
  RECAPS.find((recap) => recap.name === name) ?? findLesson(name);

async function replay(pool: Pool, subject: ListedLesson | Recap, seeds: number[]): Promise<Replayed> {
  const isLesson = 'steps' in subject;
  const failures: Failure[] = [];
  for (const seed of seeds) {
    const checking = isLesson
      ? checkLesson(pool, OWN_INTERPRETERS, subject, seed)
      : checkRecap(pool, subject, seed);
    failures.push(...(await checking));
  }
  const passed = seeds.length - new Set(failures.map(({ seed }) => seed)).size;
  console.error(`${subject.name}: ${passed} of ${seeds.length}`);
  return {
    name: subject.name,
    steps: isLesson ? subject.steps.length : 1,
    seeds: seeds.length,
    passed,
    failures,
  };
}

async function check(
  names: string[],
  options: { seeds: number; seed?: number; workers?: number; json?: boolean },
): Promise<void> {
  const chosen = names.length > 0 ? names.map(findLessonOrRecap) : [...LESSONS, ...RECAPS];
  const seeds = Array.from({ length: options.seeds }, (_, index) =>
    options.seed === undefined ? randomInt(1e9) : options.seed + index,
  );
  console.error(`Seeds: ${seeds.join(' ')}`);

  const pool = new Pool(options.workers);
  const lessons: Replayed[] = [];
  const recaps: Replayed[] = [];
  try {
    for (const subject of chosen)
      ('steps' in subject ? lessons : recaps).push(await replay(pool, subject, seeds));
  } finally {
    pool.close();
  }

  const all = [...lessons, ...recaps];
  const failures = all.flatMap(({ name, failures }) =>
    failures.map(
      ({ seed, step, reason }) =>
        `Step ${step}: ${reason}\nReplay: leaklab lesson check ${name} --seed ${seed}`,
    ),
  );
  const rows = all.map(({ name, steps, passed }) => [
    name,
    countOf(steps, 'step'),
    `${passed} of ${seeds.length} seeds passed`,
  ]);
  report(options.json, { lessons, recaps, seeds }, table(rows), ...failures);
  if (failures.length > 0) process.exitCode = STEP_FAILED;
}

export function addLesson(program: Command): void {
  program
    .command('lesson')
    .description('work with the lessons')
    .command('check')
    .description("replay each step's solution and a mistake, and exit with 1 if either is misjudged")
    .argument('[name...]', 'lessons, by name or number, or recaps (default: all)')
    .option('--seeds <count>', 'how many seeds to try', wholeNumberIn(1, 1000), 1)
    .option('--seed <number>', 'the first of consecutive seeds (default: fresh ones)', wholeNumberIn(0, 1e15))
    .option('--workers <count>', 'threads to use', wholeNumberIn(1, MOST_WORKERS))
    .option('--json', 'print the result as JSON')
    .action(check);
}
