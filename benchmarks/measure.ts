import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const COMMAND = 'dist/node/leaklab.js';

/** Loaded before the command, to print what the process has used as a last line. */
const METER = `process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())));`;

/** The whole command, from its start to its exit. `launcher` is what starts Node, if anything does. */
export function metered(
  args: string[],
  launcher: string[] = [],
): { result: unknown; seconds: number; usage: NodeJS.ResourceUsage } {
  const start = performance.now();
  const meter = ['--import', `data:text/javascript,${encodeURIComponent(METER)}`];
  const [program = '', ...rest] = [...launcher, process.execPath, ...meter, COMMAND, ...args];
  const [result = '', usage = ''] = execFileSync(program, [...rest, '--json'], {
    encoding: 'utf8',
    stdio: 'pipe',
  }).split('\n');
  const seconds = (performance.now() - start) / 1000;
  return { result: JSON.parse(result), seconds, usage: JSON.parse(usage) as NodeJS.ResourceUsage };
}

/** A script of benchmarks/peers, which prints JSON. */
export function runPeer(
  script: string,
  args: string[],
  { launcher = [], ...options }: { launcher?: string[]; input?: string; env?: NodeJS.ProcessEnv },
): unknown {
  const [program, ...rest] = [...launcher, process.env.LEAKLAB_PYTHON ?? '', `benchmarks/peers/${script}`];
  return JSON.parse(execFileSync(program, [...rest, ...args], { encoding: 'utf8', ...options }));
}

export const middleOf = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

type Measure = () => number | Promise<number>;

/** The median of each, over rounds in which they take turns: so a machine's slow spell falls on all alike. */
export async function medians<Name extends string>(
  measures: Record<Name, Measure>,
  rounds = 5,
): Promise<Record<Name, number>> {
  const entries = Object.entries<Measure>(measures).map(([name, measure]) => ({
    name,
    measure,
    values: [] as number[],
  }));
  for (let round = 0; round < rounds; round++)
    for (const { measure, values } of entries) values.push(await measure());
  const middles = entries.map(({ name, values }) => [name, middleOf(values)]);
  return Object.fromEntries(middles) as Record<Name, number>;
}

/** Of three runs. */
export async function median(measure: Measure): Promise<number> {
  return (await medians({ measure }, 3)).measure;
}

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** A row of a benchmark's table, by the columns' titles. */
export type Row = Record<string, string>;

/** In Markdown, ready for docs/reference/performance.md. */
export function printTable(title: string, rows: Row[]): void {
  const names = Object.keys(rows[0] ?? {});
  const widths = names.map((name) => Math.max(name.length, ...rows.map((row) => row[name]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  const lines = [
    names,
    widths.map((width) => '-'.repeat(width)),
    ...rows.map((row) => Object.values(row)),
  ].map(line);
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}
