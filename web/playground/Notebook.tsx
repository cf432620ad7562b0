import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { isFirmware, type Setup } from '../../lab/core/setup.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { describeSetup } from '../bench/describe-setup.ts';
import { recallBuilds } from '../storage/builds.ts';
import { entryAsText, entryFromText, type NotebookEntry } from '../storage/notebook.ts';
import type { Mark } from '../ui/chart-config.ts';
import { Action, Problem } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { Plot } from '../ui/Plot.tsx';
import { useTypedUndo } from '../ui/useUndo.tsx';
import { entryOf } from './summary.ts';
import { add, amend, remove, useNotebook } from './useNotebook.ts';

const MARKS: Mark[] = ['thick', 'dashed', 'dotted'];

/** A chart for each quantity that the entries have a curve of. */
function Compared({ entries }: { entries: NotebookEntry[] }): ReactNode {
  const curves = entries.flatMap(({ title, results }) =>
    results.flatMap(({ label, outcome, curve }) =>
      curve ? { ...curve, label: `${title}: ${label}`, outcome } : [],
    ),
  );
  return [...new Set(curves.map(({ name }) => name))].map((quantity) => {
    const alike = curves.filter(({ name }) => name === quantity);
    return (
      <Plot
        key={quantity}
        title={`Compared: ${quantity}`}
        size="tall"
        x={{
          title: 'traces',
          log: true,
          min: 1,
          max: Math.max(10, ...alike.flatMap(({ traces }) => traces)),
        }}
        y={{ title: quantity, min: 0 }}
        series={alike.map(({ label, traces, values }, index) => ({
          name: label,
          x: traces,
          y: values,
          colour: `series-${1 + (index % 4)}`,
          mark: MARKS[index % 3] ?? 'line',
        }))}
        summary={`${alike.length} of the runs below, whose outcomes are given there.`}
      />
    );
  });
}

interface EntryProps {
  entry: NotebookEntry;
  compared: boolean;
  onCompared: (compared: boolean) => void;
  onOpen: () => void;
  onDelete: () => void;
}

function Entry({ entry, compared, onCompared, onOpen, onDelete }: EntryProps): ReactNode {
  return (
    <li className="entry">
      <input
        aria-label="Title"
        value={entry.title}
        onChange={({ target }) => amend(entry, { title: target.value })}
      />
      <p className="muted">{describeSetup(entry.setup)}</p>
      <dl className="method">
        {entry.results.flatMap(({ label, outcome }, index) => [
          <dt key={`${index} label`} className="label">
            {label}
          </dt>,
          <dd key={`${index} outcome`}>{outcome}</dd>,
        ])}
      </dl>
      <textarea
        aria-label="Note"
        placeholder="What did you see?"
        rows={2}
        value={entry.note}
        onChange={({ target }) => amend(entry, { note: target.value })}
      />
      <div className="row">
        <label className="row muted">
          <input type="checkbox" checked={compared} onChange={({ target }) => onCompared(target.checked)} />
          Compare
        </label>
        <Action once onClick={onOpen}>
          Open
        </Action>
        <Action once onClick={onDelete}>
          Delete
        </Action>
        <time className="label">
          {new Date(entry.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
        </time>
      </div>
    </li>
  );
}

interface Props {
  comparison?: Comparison;
  /** Without one there is nothing to pin, so an empty notebook is left out. */
  hasBench?: boolean;
  onOpen: (setup: Setup) => void;
}

/** Pinned runs. They stay on the page even if storage fails, and it says so. */
export function Notebook({ comparison, hasBench, onOpen }: Props): ReactNode {
  const { entries, error } = useNotebook();
  const [compared, setCompared] = useTyped('compared entries', z.array(z.string()), []);
  const undo = useTypedUndo('entries', z.string(), (text) => add(entryFromText(text)));

  const compare = (id: string, wanted: boolean): void =>
    setCompared([...compared.filter((other) => other !== id), ...(wanted ? [id] : [])]);

  function pin(entry: NotebookEntry): void {
    add(entry);
    compare(entry.id, true);
  }

  /** The tab may have the entry's firmware already, but not its sources. */
  function open({ setup }: NotebookEntry): void {
    onOpen(setup);
    void recallBuilds(setup);
  }

  function discard(entry: NotebookEntry): void {
    undo.remember(`“${entry.title}”`, entryAsText(entry));
    remove(entry);
  }

  if (!hasBench && entries.length === 0 && !undo.button && !error) return null;
  return (
    <section className="card stack" aria-labelledby="notebook">
      <div className="row">
        <h2 id="notebook">Notebook</h2>
        {hasBench && (
          <Action
            once
            enabled={comparison !== undefined}
            onClick={() => comparison && pin(entryOf(comparison, entries))}
          >
            Pin this run
          </Action>
        )}
      </div>
      {comparison?.setup.devices.some(isFirmware) && (
        <p className="muted">
          Pinning stores your firmware and its sources in this browser, until you delete the last entry that
          uses them.
        </p>
      )}
      {undo.button}
      <Problem error={error} />
      {hasBench && entries.length === 0 && (
        <p className="muted">
          Pin a run, change something and pin that too, to see them compared. They are kept in this browser.
        </p>
      )}
      <Compared entries={entries.filter(({ id }) => compared.includes(id))} />
      <ul className="entries">
        {entries.map((entry) => (
          <Entry
            key={entry.id}
            entry={entry}
            compared={compared.includes(entry.id)}
            onCompared={(wanted) => compare(entry.id, wanted)}
            onOpen={() => open(entry)}
            onDelete={() => discard(entry)}
          />
        ))}
      </ul>
    </section>
  );
}
