import { type ReactNode, useState } from 'react';
import { clamp } from '../../common/numbers.ts';
import type { Range } from '../../common/range.ts';
import { MOST_TRACES } from '../../lab/core/experiment.ts';
import { MOST_AVERAGED, MOST_OVERLAID } from '../../lab/scope/scope.ts';
import { Problem } from '../ui/fields.tsx';
import type { Capture, Capturing, Mode, Request } from './capture.ts';

interface NumberProps {
  label: string;
  value?: number | null;
  least?: number;
  most: number;
  /** What is added to the value and its bounds on the screen, such as the cycle of sample 0. */
  offset?: number;
  onCommit: (value: number) => void;
}

/** Hands over the nearest whole number within its bounds: on Enter, on leaving, or at once from its arrows. */
export function NumberField({ label, value, least = 0, most, offset = 0, onCommit }: NumberProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const shown = typeof value === 'number' ? String(offset + value) : '';
  const commit = (text = ''): void => {
    setDraft(undefined);
    if (text !== '') onCommit(clamp(Math.round(Number(text)) - offset, least, most));
  };
  return (
    <label className="scope-number">
      <span className="label">{label}</span>
      <input
        type="number"
        min={offset + least}
        max={offset + most}
        style={{ width: `calc(${Math.max(3, shown.length)}ch + 2.5rem)` }}
        value={draft ?? shown}
        onChange={({ target, nativeEvent }) =>
          ((nativeEvent as InputEvent).inputType ? setDraft : commit)(target.value)
        }
        onBlur={() => commit(draft)}
        onKeyDown={({ key }) => key === 'Enter' && commit(draft)}
      />
    </label>
  );
}

interface SegmentsProps<Value> {
  label: string;
  choices: [Value, string][];
  value: Value;
  onChange: (value: Value) => void;
}

export function Segments<Value>({ label, choices, value, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <div className="scope-segments" role="group" aria-label={label}>
      {choices.map(([choice, name]) => (
        <button key={name} aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {name}
        </button>
      ))}
    </div>
  );
}

const MODES: [Mode, string][] = [
  ['single', 'Single'],
  ['smoothed', 'Smoothed'],
  ['overlay', 'Overlay'],
  ['mean', 'Mean'],
  ['difference', 'Difference'],
];
const DIFFERENCES: [boolean, string][] = [
  [true, 'Groups'],
  [false, 'Two traces'],
];

interface RequestProps {
  request: Request;
  /** How many traces the request came to. */
  count: number | undefined;
  hasGroups: boolean;
  onChange: (change: Partial<Request>) => void;
}

export function RequestControls({ request, count, hasGroups, onChange }: RequestProps): ReactNode {
  const { mode, index, other, ofGroups } = request;
  const isPair = mode === 'difference' && !ofGroups;
  return (
    <>
      <Segments
        label="Show"
        choices={MODES}
        value={mode}
        onChange={(mode) => onChange({ mode, count: null })}
      />
      {mode === 'difference' && hasGroups && (
        <Segments
          label="Difference of"
          choices={DIFFERENCES}
          value={ofGroups}
          onChange={(ofGroups) => onChange({ ofGroups })}
        />
      )}
      {(mode === 'single' || mode === 'smoothed' || isPair) && (
        <NumberField
          key="index"
          label="Trace"
          value={index}
          most={MOST_TRACES - 1}
          onCommit={(index) => onChange({ index })}
        />
      )}
      {mode !== 'single' && !isPair && (
        <NumberField
          key="count"
          label={mode === 'smoothed' ? 'Samples' : 'Traces'}
          value={request.count ?? count}
          least={1}
          most={mode === 'overlay' ? MOST_OVERLAID : MOST_AVERAGED}
          onCommit={(count) => onChange({ count })}
        />
      )}
      {isPair && (
        <NumberField
          label="less trace"
          value={other}
          most={MOST_TRACES - 1}
          onCommit={(other) => onChange({ other })}
        />
      )}
    </>
  );
}

interface SelectionProps {
  capture: Capture;
  selection: Range | null;
  onSelect: (range: Range) => void;
}

/** In the cycles of the axis. As in a window, the end is the first cycle that is left out. */
export function SelectionFields({ capture, selection, onSelect }: SelectionProps): ReactNode {
  const { firstCycle } = capture.trace;
  const { from, to } = selection ?? { from: 0, to: capture.length };
  return (
    <div className="row">
      <NumberField
        label="From cycle"
        offset={firstCycle}
        value={selection?.from}
        most={capture.length - 1}
        onCommit={(start) => onSelect({ from: start, to: Math.max(to, start + 1) })}
      />
      <NumberField
        label="up to"
        offset={firstCycle}
        value={selection?.to}
        least={1}
        most={capture.length}
        onCommit={(end) => onSelect({ from: Math.min(from, end - 1), to: end })}
      />
    </div>
  );
}

/** What lies over the screen while there is nothing new to show. */
export function Status({ status, progress, error, cancel, retry }: Capturing): ReactNode {
  return (
    <>
      {progress && (
        <div className="scope-message">
          <progress aria-label="Running the device" value={progress.fraction} />
          <span>
            Running the device{progress.secondsLeft === null ? '…' : `: about ${progress.secondsLeft} s left`}
          </span>
          <button onClick={cancel}>Cancel</button>
        </div>
      )}
      {status === 'cancelled' && (
        <div className="scope-message">
          <span>Cancelled.</span>
          <button autoFocus onClick={retry}>
            Run again
          </button>
        </div>
      )}
      <Problem error={error} />
    </>
  );
}
