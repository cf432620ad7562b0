import type { Command } from 'commander';
import { sumOf } from '../../common/arrays.ts';
import { findNamed } from '../../common/named.ts';
import type { FilledFigure, Row, Table } from '../../lab/evaluation/costs/paper.ts';
import {
  countRuns,
  measureTables,
  PAPERS,
  type PaperTables,
  TABLES_VERSION,
} from '../../lab/running/tables/tables.ts';
import {
  describeLine,
  describeMethod,
  formatCell,
  groupsOf,
  notesOf,
} from '../../lab/running/tables/wording.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { addRunningOptions, type SharedOptions } from '../support/options.ts';
import { progressOf, report, table } from '../support/report.ts';

const WIDTH = 100;

/** Lines after the first hang by `indent`. */
function wrapped(text: string, indent = ''): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent.length - 1}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.join(`\n${indent}`);
}

function printed({ columns, rows }: Table): string[] {
  const notes = notesOf(rows);
  const titles = groupsOf(columns).flatMap(({ group, members }) =>
    members.map(({ title }, index) => (group && index === 0 ? `${group}: ${title}` : title)),
  );
  const cellsOf = (row: Row): string[] => columns.map((column) => formatCell(row, column));
  const widths = titles.map((title, index) =>
    Math.max(title.length, ...rows.map((row) => cellsOf(row)[index]?.length ?? 0)),
  );
  const aligned = (cells: string[]): string[] =>
    cells.map((cell, index) => cell.padStart(widths[index] ?? 0));
  const lines = groupsOf(rows).flatMap(({ group, members }) => [
    ...(group ? [[group]] : []),
    ...members.map((row) => [
      (group ? '  ' : '') + row.label,
      ...aligned(cellsOf(row)),
      row.note ? `[${notes.indexOf(row.note) + 1}]` : '',
    ]),
  ]);
  return [
    table([['', ...aligned(titles), ''], ...lines]),
    notes.map((note, index) => `[${index + 1}] ${wrapped(note, '    ')}`).join('\n'),
  ];
}

function paragraphsOf(figure: FilledFigure): string[] {
  const heading = `${figure.title}\n${'-'.repeat(figure.title.length)}\n${wrapped(figure.caption)}`;
  if ('rows' in figure) return [heading, ...printed(figure)];
  return [heading, figure.lines.map((line) => wrapped(describeLine(line), '    ')).join('\n')];
}

async function tables(name: string | undefined, { json, seed, workers }: SharedOptions): Promise<void> {
  const chosen = name === undefined ? PAPERS : [findNamed(PAPERS, name.toLowerCase(), 'paper')];
  const progress = progressOf(sumOf(chosen.map((paper) => countRuns(paper))), 'runs');
  const papers = new Array<PaperTables>();
  let done = 0;
  await withJob(workers, async (job) => {
    for (const [index, paper] of chosen.entries())
      for await (papers[index] of measureTables(job, paper, seed)) progress.update(++done);
  }).finally(progress.clear);
  const paragraphs = papers.flatMap((paper) => [
    `${paper.title}\n${'='.repeat(paper.title.length)}\n${wrapped(`${paper.source}.`)}`,
    wrapped(describeMethod(paper)),
    ...paper.exhibits.flatMap(paragraphsOf),
  ]);
  report(json, { version: TABLES_VERSION, papers }, ...paragraphs);
}

export function addTables(program: Command): void {
  const command = program
    .command('tables')
    .description('measure cycles, code and RAM, and set them beside the papers’ figures')
    .argument('[paper]', `${PAPERS.map(({ name }) => name).join(', ')} (default: all)`);
  addRunningOptions(command).action(tables);
}
