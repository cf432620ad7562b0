// The instructions that a file of C became, beside it. Each leads to its line, and the cursor's line to its instructions.
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useId, useRef } from 'react';
import { coreName } from '../../emulator/machine.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import type * as tasks from '../../lab/running/workshop/tasks.ts';
import type { LineFinding, ListedFunction } from '../../lab/running/workshop/types.ts';
import { Problem } from '../ui/fields.tsx';
import { pool } from '../ui/pool.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import './instructions.css';

interface Props {
  /** With its image, such as a trial's. */
  experiment: Experiment;
  path: string;
  /** The line whose instructions are marked. */
  line?: number;
  /** `isChosen` is false while the arrow keys go from line to line, and the focus should stay here. */
  onLine?: (line: number, isChosen: boolean) => void;
  findings?: readonly LineFinding[];
  /** They are of an earlier text, whose lines may have moved. */
  isStale?: boolean;
}

/** The last four digits are enough to follow a branch. */
const shortAddress = (address: number): string => (address & 0xffff).toString(16).padStart(4, '0');

const withShortTargets = (text: string): string =>
  text.replace(/(?<=^c?b\w*(\.w)? (\w+, )?)#(0x[\da-f]+)$/, (target) =>
    shortAddress(Number(target.slice(1))),
  );

async function list(experiment: Experiment, path: string, signal: AbortSignal): Promise<ListedFunction[]> {
  const job = pool.startJob();
  signal.addEventListener('abort', () => job.end());
  return job
    .run<typeof tasks>('running/workshop')
    .listFile(experiment, path)
    .finally(() => job.end());
}

/** Scrolls the listing alone, and never the page. */
function reveal(listing: HTMLElement | null): void {
  const row = listing?.querySelector<HTMLElement>('[aria-selected=true]');
  if (!listing || !row) return;
  const top = row.offsetTop - listing.scrollTop;
  if (top < 0 || top + 3 * row.offsetHeight > listing.clientHeight)
    listing.scrollTop = row.offsetTop - listing.clientHeight / 3;
}

export function Instructions({ experiment, path, line, onLine, findings = [], isStale }: Props): ReactNode {
  const { value: functions, error } = useLoaded(
    useCallback((signal: AbortSignal) => list(experiment, path, signal), [experiment, path]),
  );
  const id = useId();
  const listing = useRef<HTMLDivElement>(null);
  useEffect(() => {
    reveal(listing.current);
  }, [line, functions]);

  const { code } = experiment.device;
  const maker = code?.files[path] === undefined ? 'as we built them' : `-O${code.level}`;
  const blamed = new Set(findings.flatMap(({ addresses }) => addresses));
  const own =
    functions?.flatMap(({ instructions }) => instructions).filter(({ file }) => file === path) ?? [];
  const marked = isStale ? undefined : line;
  const first = own.find((each) => each.line === marked);

  function onKeyDown(event: KeyboardEvent): void {
    const lines = own.map((each) => each.line ?? 0).sort((a, b) => a - b);
    const targets: Partial<Record<string, number>> = {
      ArrowDown: lines.find((other) => other > (line ?? 0)),
      ArrowUp: lines.findLast((other) => other < (line ?? Infinity)),
      Enter: line,
    };
    const target = targets[event.key];
    if (target === undefined || isStale || !onLine || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onLine(target, event.key === 'Enter');
  }

  return (
    <div className="field instructions" data-stale={isStale}>
      <span className="label" id={id}>
        {isStale ? 'Instructions before your change' : `Instructions: ${coreName(experiment.cpu)}, ${maker}`}
      </span>
      {functions?.length ? (
        <div
          ref={listing}
          className="instructions-list"
          role="listbox"
          tabIndex={0}
          aria-labelledby={id}
          aria-multiselectable
          aria-activedescendant={first && `${id}-${first.address}`}
          onKeyDown={onKeyDown}
        >
          {functions.map(({ name, instructions }, place) => (
            <div key={place} role="group" aria-label={name}>
              <strong aria-hidden>{name}</strong>
              {instructions.map(({ address, text, file, line: from }, at) => {
                const number = file === path ? from : null;
                const before = instructions[at - 1];
                return (
                  <div
                    key={address}
                    id={`${id}-${address}`}
                    role="option"
                    aria-selected={number === marked}
                    data-blamed={blamed.has(address)}
                    title={number === null && file !== null ? `From ${file}, line ${from}` : undefined}
                    onClick={() => number !== null && !isStale && onLine?.(number, true)}
                  >
                    <span>{before?.file === file && before.line === from ? '' : number}</span>
                    <span>{blamed.has(address) && '▲'}</span>
                    <span>{shortAddress(address)}</span>
                    <span>{withShortTargets(text)}</span>
                  </div>
                );
              })}
            </div>
          ))}
        </div>
      ) : (
        <div className="instructions-list">
          <p className="muted">{functions ? 'No instruction comes from this file.' : !error && 'Loading…'}</p>
          <Problem error={error} />
        </div>
      )}
    </div>
  );
}
