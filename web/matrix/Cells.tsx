import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { findAttack } from '../../lab/catalogue.ts';
import type { Build } from '../../lab/core/build.ts';
import { encodeSetup } from '../../lab/core/link.ts';
import type { Row, Sheet, Variant } from '../../lab/evaluation/matrix/sheet.ts';
import { cellName, type KeptSheet } from '../../lab/running/kept/kept.ts';
import { applies, type Cell, columnFor, runCell, setupOf, wordFor } from '../../lab/running/matrix/matrix.ts';
import { lackOf } from '../../lab/running/setups.ts';
import { entryOf, useProject } from '../own/firmware/project.ts';
import { useBuilds } from '../storage/builds.ts';
import { attempt } from '../ui/attempt.ts';
import { downloadCsv } from '../ui/download.ts';
import { Action } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { Card, Table } from '../ui/labelled.tsx';
import { QueueBar } from './QueueBar.tsx';
import { type Queue, type Task, useQueue } from './useQueue.ts';

/** Its key is the link to its set-up. */
type Entry = Task<Cell> & { row: Row; column: Variant };

const MARKS = { key: '●', partial: '◐', fails: '○' };

function entryFor(sheet: Sheet, row: Row, column: Variant, builds: Build[]): Entry {
  const setup = setupOf(sheet, row, column);
  return { row, column, key: encodeSetup(setup), run: (job) => runCell(job, setup, builds) };
}

function Verdict({ entry, queue }: { entry: Entry; queue: Queue<Cell> }): ReactNode {
  const cell = queue.resultOf(entry);
  if (!cell) return entry.key === queue.running?.key ? 'running…' : 'run';
  return (
    <>
      <span aria-hidden>{MARKS[cell.verdict]}</span> {wordFor(cell, entry.row)}
    </>
  );
}

function Chosen({ entry, queue }: { entry?: Entry; queue: Queue<Cell> }): ReactNode {
  if (!entry)
    return <p className="muted">Choose a cell to see why that attack wins or fails, and to run it again.</p>;
  const { row, column, key, kept } = entry;
  const fresh = queue.finished.get(key);
  const waiting = key === queue.running?.key ? 'Running…' : 'Not run yet.';
  return (
    <>
      <h3>{cellName(row.label, column.label)}</h3>
      <p className="muted">The attack: {findAttack(row.attack).summary}.</p>
      <p>{queue.resultOf(entry)?.explanation ?? waiting}</p>
      <div className="row">
        {kept && (
          <Action enabled={!fresh && !queue.running} onClick={() => queue.start([entry])}>
            Run it again
          </Action>
        )}
        {kept && fresh && (
          <span>Run here, with {fresh.verdict === kept.verdict ? 'the same' : 'another'} verdict.</span>
        )}
        <a href={`#/playground/${key}`}>Open this run in the playground</a>
      </div>
    </>
  );
}

/** Attacks down, protections across. */
export function Cells({ sheet, kept }: { sheet: Sheet; kept: KeptSheet['cells'] }): ReactNode {
  const queue = useQueue<Cell>(`cells of ${sheet.name}`);
  const [chosenKey, setChosenKey] = useTyped(`chosen cell of ${sheet.name}`, z.string(), '');
  const [project] = useProject();
  const builds = useBuilds(project.setup);
  const firmware = entryOf(project);
  // Calls that are wrong, or too long for a cell's link, give no column.
  const own = lackOf(firmware, builds)
    ? undefined
    : attempt(() => encodeSetup(project.setup) && columnFor(sheet, firmware)).value;
  const columns = sheet.columns.concat(own || []);
  const grid = sheet.rows.map((row) =>
    columns.map((column): Entry | null =>
      applies(row, column)
        ? {
            ...entryFor(sheet, row, column, builds),
            kept: column === own ? undefined : kept[cellName(row.label, column.label)],
          }
        : null,
    ),
  );
  const entries = grid.flat().filter((entry) => entry !== null);

  function choose(entry: Entry): void {
    setChosenKey(entry.key);
    // A cell without a result runs at once. A run of many cells is left alone, but one cell gives way to it.
    if ((queue.running?.total ?? 1) === 1 && !queue.resultOf(entry)) queue.start([entry]);
  }

  function save(): void {
    const rows = entries.flatMap((entry) => {
      const { row, column } = entry;
      const cell = queue.resultOf(entry);
      return cell ? [[row.label, column.label, wordFor(cell, row), cell.spent, cell.explanation]] : [];
    });
    void downloadCsv(`matrix-${sheet.name}.csv`, [
      ['attack', 'device', 'result', 'traces or calls', 'explanation'],
      ...rows,
    ]);
  }

  return (
    <Card label={`Attacks on ${sheet.title}`}>
      <p>{sheet.summary}</p>
      <QueueBar queue={queue} tasks={entries} noun="cells" onSave={save} />
      <div className="scroller">
        <Table className="cells" headings={['Attack', ...columns.map(({ label }) => label)]}>
          {sheet.rows.map((row, index) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {grid[index]?.map((entry, column) => (
                <td key={column}>
                  {entry && (
                    <button
                      data-verdict={queue.resultOf(entry)?.verdict}
                      aria-pressed={entry.key === chosenKey}
                      onClick={() => choose(entry)}
                    >
                      <span className="visually-hidden">{cellName(row.label, entry.column.label)}: </span>
                      <Verdict entry={entry} queue={queue} />
                    </button>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
      <p className="muted">
        {MARKS.key} the whole key, confirmed on public data · {MARKS.partial} less than the key ·{' '}
        {MARKS.fails} the attack fails, at its usual noise and budget · empty: the attack has nothing to aim
        at there
      </p>
      {own && (
        <p className="muted">
          The last column is <a href="#/own/firmware">your firmware</a>. These attacks assume that it computes
          what the other columns do. If it does not, their failure says nothing about it.
        </p>
      )}
      <div className="chosen" role="status">
        <Chosen entry={entries.find(({ key }) => key === chosenKey)} queue={queue} />
      </div>
    </Card>
  );
}
