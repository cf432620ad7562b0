import { execFileSync } from 'node:child_process';

/** Loaded before the command, to print what the process has used as a last line. Workers load it too. */
const METER = `import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())));`;

/** The whole command, from its start to its exit. */
export function metered(args: string[]): { result: unknown; seconds: number; usage: NodeJS.ResourceUsage } {
  const start = performance.now();
  const [result = '', usage = ''] = execFileSync(
    process.execPath,
    [
      '--import',
      `data:text/javascript,${encodeURIComponent(METER)}`,
      'dist/node/leaklab.js',
      ...args,
      '--json',
    ],
    { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] },
  ).split('\n');
  const seconds = (performance.now() - start) / 1000;
  return { result: JSON.parse(result), seconds, usage: JSON.parse(usage) as NodeJS.ResourceUsage };
}

/** Of three runs. */
export async function median(measure: () => number | Promise<number>): Promise<number> {
  const values = [await measure(), await measure(), await measure()];
  return values.sort((a, b) => a - b)[1] ?? NaN;
}

/** In Markdown, ready for docs/performance.md. */
export function printTable(title: string, rows: Record<string, string>[]): void {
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
