// The search, which opens over any screen.
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { countOf } from '../../common/format.ts';
import { Problem } from '../ui/fields.tsx';
import { Cell, useCell } from '../ui/kept.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import type { Entry } from './entries.ts';
import './search.css';

const EXAMPLES = ['masking', 'glitch', 'CPA', 'ladder', 'AES', 'constant time', 'slides'];

/** Far more than any title has. Matching with typos slows down with the length. */
const MOST_CHARACTERS = 100;

const isOpen = new Cell(false);
const loadFind = async (): Promise<(query: string) => Entry[]> => (await import('./find.ts')).find;

function Lens(): ReactNode {
  return (
    <svg
      viewBox="0 0 16 16"
      width={16}
      height={16}
      fill="none"
      stroke="currentColor"
      strokeWidth={1.5}
      aria-hidden
    >
      <circle cx={7} cy={7} r={5} />
      <path d="m10.5 10.5 4 4" />
    </svg>
  );
}

export function SearchButton(): ReactNode {
  return (
    <button
      className="search-button"
      aria-haspopup="dialog"
      aria-keyshortcuts="/ Control+K"
      onClick={() => isOpen.set(true)}
    >
      <Lens />
      Search
      <kbd aria-hidden>/</kbd>
    </button>
  );
}

function Suggestions({ query, onChoose }: { query: string; onChoose: (query: string) => void }): ReactNode {
  return (
    <div className="search-help">
      <p>
        {query
          ? 'Check the spelling, or try a broader word such as one of these.'
          : 'Find a lesson, a term, an attack, a device, a paper or a page. For example:'}
      </p>
      <p className="row">
        {EXAMPLES.map((example) => (
          <button key={example} onClick={() => onChoose(example)}>
            {example}
          </button>
        ))}
      </p>
      <p>
        Or browse <a href="#/course">the course</a>, <a href="#/reference/glossary">the glossary</a> or{' '}
        <a href="#/matrix">all the attacks</a>.
      </p>
    </div>
  );
}

function describeResults(query: string, results?: Entry[]): string {
  if (!query) return '';
  if (!results) return 'Loading…';
  return results.length > 0
    ? `${countOf(results.length, 'result')}, the best first`
    : `Nothing matches “${query}”.`;
}

function Dialog(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const { value: find, error } = useLoaded(loadFind);
  const query = typed.trim();
  const results = useMemo(() => find?.(query), [find, query]);
  const count = results?.length ?? 0;
  const activeId = count > 0 ? `${id}-${active}` : undefined;

  useEffect(() => {
    dialog.current?.showModal();
  }, []);
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId, results]);

  function type(text: string): void {
    setTyped(text);
    setActive(0);
    field.current?.focus();
  }

  /** Enter may come before the index has. */
  async function openActive(): Promise<void> {
    const entry = (await loadFind())(query)[active];
    if (!entry || !dialog.current?.open) return;
    dialog.current.close();
    location.hash = entry.href;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && count > 0) setActive((active + move + count) % count);
    else if (event.key === 'Enter' && !error) void openActive();
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={dialog}
      className="search"
      aria-label="Search"
      onClose={() => isOpen.set(false)}
      onClick={({ target, currentTarget }) => {
        const isOnBackdrop = target === currentTarget;
        if (isOnBackdrop || (target as Element).closest('a')) currentTarget.close();
      }}
    >
      <div className="search-field">
        <Lens />
        <input
          ref={field}
          role="combobox"
          aria-label="Search LeakLab"
          aria-autocomplete="list"
          aria-expanded={count > 0}
          aria-controls={id}
          aria-activedescendant={activeId}
          placeholder="Search LeakLab"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          enterKeyHint="go"
          maxLength={MOST_CHARACTERS}
          value={typed}
          onChange={({ target }) => type(target.value)}
          onKeyDown={onKeyDown}
        />
        <button className="quiet" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      <Problem error={error} />
      <p className="search-status" role="status" data-found={count > 0}>
        {!error && describeResults(query, results)}
      </p>
      <div id={id} className="search-results" role="listbox" aria-label="Results" hidden={count === 0}>
        {results?.map(({ kind, title, summary, href }, index) => (
          <a
            key={`${kind} ${href}`}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            tabIndex={-1}
            href={href}
            onPointerMove={() => setActive(index)}
          >
            <strong>{title}</strong>
            <span className="search-kind">{kind}</span>
            <span className="search-summary">{summary}</span>
          </a>
        ))}
      </div>
      {(!query || results?.length === 0) && <Suggestions query={query} onChoose={type} />}
    </dialog>
  );
}

/** "/" is left to a field that takes text. */
function isShortcut({ key, ctrlKey, metaKey, altKey, shiftKey, target }: globalThis.KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === 'k' && !altKey && !shiftKey;
  return key === '/' && !(target as Element).matches(':read-write, select');
}

export function Search(): ReactNode {
  const [isShown] = useCell(isOpen);
  useEffect(() => {
    function onKeyDown(event: globalThis.KeyboardEvent): void {
      if (event.defaultPrevented || !isShortcut(event)) return;
      event.preventDefault();
      isOpen.set(true);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return isShown && <Dialog />;
}
