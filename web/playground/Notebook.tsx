import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Setup } from '../../lab/experiment/setup.ts';
import type { Comparison } from '../../lab/playback/comparison.ts';
import { amendEntry, deleteEntry, listEntries, type NotebookEntry, saveEntry } from '../storage/notebook.ts';
import type { Mark } from '../ui/chart-config.ts';
import { Action, Problem } from '../ui/fields.tsx';
import { Plot } from '../ui/Plot.tsx';
import { entryOf } from './summary.ts';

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
  onChange: (changes: Partial<NotebookEntry>) => void;
  onOpen: () => void;
  onDelete: () => void;
}

function Entry({ entry, compared, onCompared, onChange, onOpen, onDelete }: EntryProps): ReactNode {
  return (
    <li className="entry">
      <input
        aria-label="Title"
        value={entry.title}
        onChange={({ target }) => onChange({ title: target.value })}
      />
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
        onChange={({ target }) => onChange({ note: target.value })}
      />
      <div className="row">
        <label className="row muted">
          <input type="checkbox" checked={compared} onChange={({ target }) => onCompared(target.checked)} />
          Compare
        </label>
        <button onClick={onOpen}>Open</button>
        <button onClick={onDelete}>Delete</button>
        <time className="label">
          {new Date(entry.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
        </time>
      </div>
    </li>
  );
}

/** Pinned runs. They stay on the page even if storage fails, and it says so. */
export function Notebook({
  comparison,
  onOpen,
}: {
  comparison?: Comparison;
  onOpen: (setup: Setup) => void;
}): ReactNode {
  const [entries, setEntries] = useState<NotebookEntry[]>([]);
  const [compared, setCompared] = useState<string[]>([]);
  const [deleted, setDeleted] = useState<NotebookEntry>();
  const [error, setError] = useState<unknown>();

  const hasFailed = useRef(false);

  function fail(failure: unknown): void {
    hasFailed.current = true;
    setError(failure);
  }

  useEffect(() => {
    const load = (): void =>
      void listEntries((message) => setError(new Error(message))).then(setEntries, setError);
    load();
    // Another tab may have changed them. After a failure, though, the page has the only copy.
    const reload = (): void => {
      if (!hasFailed.current) load();
    };
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, []);

  const without = (id: string): NotebookEntry[] => entries.filter((other) => other.id !== id);
  const compare = (id: string, wanted: boolean): void =>
    setCompared([...compared.filter((other) => other !== id), ...(wanted ? [id] : [])]);

  function save(entry: NotebookEntry): void {
    setEntries([entry, ...without(entry.id)].sort((a, b) => b.savedAt - a.savedAt));
    saveEntry(entry).catch(fail);
  }

  function amend(entry: NotebookEntry, changes: Partial<NotebookEntry>): void {
    setEntries(entries.map((other) => (other === entry ? { ...entry, ...changes } : other)));
    amendEntry(entry, changes).catch(fail);
  }

  function pin(entry: NotebookEntry): void {
    save(entry);
    compare(entry.id, true);
    setDeleted(undefined);
  }

  function remove(entry: NotebookEntry): void {
    setEntries(without(entry.id));
    setDeleted(entry);
    deleteEntry(entry.id).catch(setError);
  }

  return (
    <section className="card stack" aria-labelledby="notebook">
      <div className="row">
        <h2 id="notebook">Notebook</h2>
        <Action enabled={comparison !== undefined} onClick={() => comparison && pin(entryOf(comparison))}>
          Pin this run
        </Action>
        {deleted && <button onClick={() => pin(deleted)}>Undo the deletion</button>}
      </div>
      <Problem error={error} />
      {entries.length === 0 && (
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
            onChange={(changes) => amend(entry, changes)}
            onOpen={() => onOpen(entry.setup)}
            onDelete={() => remove(entry)}
          />
        ))}
      </ul>
    </section>
  );
}
