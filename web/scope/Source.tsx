import {
  type KeyboardEvent,
  type ReactNode,
  use,
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import type { SourceLine } from '../../emulator/firmware/dwarf.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import type { DeviceEntry } from '../../lab/core/setup.ts';
import type { Trace } from '../../lab/scope/scope.ts';
import type { Place } from '../../lab/scope/track.ts';
import type { Attempted } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { EditLink } from './EditLink.tsx';
import { sourceReader } from './firmware.ts';
import type { Piece } from './highlight.ts';
import { SourcesContext } from './SourcesOf.tsx';
import { useLatest } from './useLatest.ts';

function useListing(file: string | undefined): Attempted<{ file: string; lines: Piece[][] }> {
  const own = use(SourcesContext);
  const load = useCallback(async () => {
    const [text = '', { highlight }] = await Promise.all([
      sourceReader(own, file)?.(),
      import('./highlight.ts'),
    ]);
    return { file: file ?? '', lines: highlight(text) };
  }, [own, file]);
  return useLatest(file ? load : undefined);
}

/** The text of one line of C or assembly. */
export function Line({ file, line }: Pick<Place, 'file' | 'line'>): ReactNode {
  const { value } = useListing(sourceReader(use(SourcesContext), file ?? '') && file ? file : undefined);
  const pieces = value?.file === file ? value.lines[(line ?? 0) - 1] : undefined;
  return pieces ? <code>{pieces.map(({ text }) => text)}</code> : '–';
}

interface Props {
  trace: Trace;
  /** The cursor's line. */
  current: SourceLine | null;
  marked: SourceLine | null;
  onMark: (line: SourceLine | null) => void;
}

const entryOf = ({ device: { name, code }, switches }: Experiment): DeviceEntry => ({ name, switches, code });

/** Scrolls the listing alone, and never the page. */
function reveal(listing: HTMLElement | null, line: number | undefined): void {
  const row = line && listing?.children[line - 1];
  if (!listing || !(row instanceof HTMLElement)) return;
  const top = row.offsetTop - listing.scrollTop;
  if (top < row.offsetHeight || top + 2 * row.offsetHeight > listing.clientHeight)
    listing.scrollTop = row.offsetTop - listing.clientHeight / 3;
}

/** The C that the device runs. It follows the cursor from file to file, until another is chosen. */
export function Source({ trace, current, marked, onMark }: Props): ReactNode {
  const own = use(SourcesContext);
  const { experiment } = own;
  const files = [...trace.sources.keys()].filter((path) => sourceReader(own, path)).sort();
  const followed = current ?? trace.firstLine;
  const [choice, setChoice] = useState<{ file: string; over: SourceLine | null }>();
  const wanted = choice?.over === followed ? choice.file : followed?.file;
  const file = files.find((each) => each === wanted) ?? files[0];
  const { value: shown, error } = useListing(file);

  const listing = useRef<HTMLDivElement>(null);
  const id = useId();
  const [followedLine, currentLine, markedLine] = [followed, current, marked].map((each) =>
    each && each.file === shown?.file ? each.line : undefined,
  );
  useEffect(() => {
    reveal(listing.current, followedLine);
  }, [followedLine, shown]);
  useEffect(() => {
    reveal(listing.current, markedLine);
  }, [markedLine]);

  if (!file) {
    const remedy =
      trace.sources.size > 0 ? 'Add its source files' : 'Build it with -g, and add its source files';
    return <p className="muted">The C source of this firmware is not at hand. {remedy} to see it here.</p>;
  }
  const withCode = (shown && trace.sources.get(shown.file)) ?? [];
  const mark = (line: number | undefined): void => onMark(shown && line ? { file: shown.file, line } : null);
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = markedLine ?? followedLine ?? 0;
    const targets: Partial<Record<string, number>> = {
      ArrowDown: withCode.find((line) => line > from) ?? markedLine,
      ArrowUp: withCode.findLast((line) => line < from) ?? markedLine,
      Enter: markedLine ? undefined : followedLine,
      Escape: undefined,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    mark(targets[event.key]);
  };

  return (
    <div className="scope-source">
      <div className="row">
        <select
          aria-label="Source file"
          value={file}
          onChange={({ target }) => setChoice({ file: target.value, over: followed })}
        >
          {files.map((each) => (
            <option key={each} value={each}>
              {each.split('/').slice(-2).join('/')}
            </option>
          ))}
        </select>
        <span className="label" role="status">
          {marked
            ? `The samples of line ${marked.line} are underlined in the trace.`
            : 'Click a line to mark its samples.'}
        </span>
        {experiment && (experiment.device.code ?? !experiment.device.own) && (
          <EditLink
            className="label"
            entry={entryOf(experiment)}
            settings={{ cpu: experiment.cpu }}
            path={file}
          />
        )}
      </div>
      <Problem error={error} />
      <div
        ref={listing}
        className="scope-listing"
        role="listbox"
        tabIndex={0}
        aria-label="Lines of C. Choose one to mark its samples"
        aria-busy={!shown}
        aria-activedescendant={markedLine ? `${id}-${markedLine}` : undefined}
        onKeyDown={onKeyDown}
      >
        {shown?.lines.map((pieces, index) => {
          const line = index + 1;
          const hasCode = withCode.includes(line);
          return (
            <div
              key={line}
              id={`${id}-${line}`}
              role="option"
              aria-disabled={!hasCode}
              aria-selected={line === markedLine}
              aria-current={line === currentLine}
              onClick={() => hasCode && mark(line === markedLine ? undefined : line)}
            >
              <span className="scope-gutter">{line}</span>
              {pieces.map(({ text, kind }, place) => (
                <span key={place} data-kind={kind || undefined}>
                  {text}
                </span>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
