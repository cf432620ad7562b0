import { memo, type ReactNode, useMemo, useRef, useState } from 'react';
import { formatCount } from '../../common/format.ts';
import type { SourceLine } from '../../emulator/firmware/dwarf.ts';
import type { Direction, Stride } from '../../lab/scope/scope.ts';
import { Cancellation } from '../../lab/workers/protocol.ts';
import { Problem } from '../ui/fields.tsx';
import type { Capture } from './capture.ts';
import { NumberField } from './Controls.tsx';
import { Readout } from './Readout.tsx';
import { Source } from './Source.tsx';
import { useLatest } from './useLatest.ts';
import './details.css';

interface Props {
  capture: Capture;
  cursor: number | null;
  onCursor: (position: number) => void;
  marked: SourceLine | null;
  onMark: (line: SourceLine | null) => void;
}

const STEPS: [Stride, Direction, string, string][] = [
  ['line', -1, '« Line', 'Back one line'],
  ['instruction', -1, '‹ Instruction', 'Back one instruction'],
  ['instruction', 1, 'Instruction ›', 'Forward one instruction'],
  ['line', 1, 'Line »', 'Forward one line'],
];

function Debugger({ capture: { trace, length }, cursor, onCursor }: Props): ReactNode {
  const [remark, setRemark] = useState<{ at: number | null; text: string }>();
  /** Where the steps under way will end, so that a quick second press starts from there. */
  const pending = useRef<Promise<number | null>>(null);

  async function stepFrom(at: number | null, stride: Stride, direction: Direction): Promise<number | null> {
    try {
      const next = at === null ? 0 : await trace.step(Math.min(at, trace.sampleCount - 1), stride, direction);
      if (next !== null) onCursor(next);
      else setRemark({ at, text: `This is the ${direction > 0 ? 'last' : 'first'} ${stride} of the trace.` });
      return next ?? at;
    } catch (error) {
      if (!(error instanceof Cancellation)) setRemark({ at, text: String(error) });
      return at;
    }
  }

  async function step(stride: Stride, direction: Direction): Promise<void> {
    const steps = (pending.current ?? Promise.resolve(cursor)).then((at) => stepFrom(at, stride, direction));
    pending.current = steps;
    await steps;
    if (pending.current === steps) pending.current = null;
  }

  return (
    <div className="row">
      <div className="scope-segments" role="group" aria-label="Step through the code">
        {STEPS.map(([stride, direction, text, label]) => (
          <button key={label} aria-label={label} title={label} onClick={() => void step(stride, direction)}>
            {text}
          </button>
        ))}
      </div>
      <NumberField
        label="Cursor at cycle"
        offset={trace.firstCycle}
        value={cursor}
        most={length - 1}
        onCommit={onCursor}
      />
      <span className="label" role="status">
        {remark?.at === cursor && remark.text}
      </span>
    </div>
  );
}

function hintFor({ trace }: Capture, cursor: number | null): string {
  if (cursor === null)
    return 'Click the trace, or take a step, to see the instruction behind a sample and what makes its height.';
  return cursor < trace.sampleCount
    ? 'Finding the instruction…'
    : `Trace ${formatCount(trace.index)} has ended by this cycle.`;
}

/** The debugger, the C source and the cursor's sample. */
export const Details = memo(function Details(props: Props): ReactNode {
  const { capture, cursor, marked, onMark } = props;
  const { trace, isOneTrace } = capture;
  const { value: sample, error } = useLatest(
    useMemo(
      () => (cursor !== null && cursor < trace.sampleCount ? () => trace.sampleAt(cursor) : undefined),
      [trace, cursor],
    ),
  );
  const { file, line } = sample?.execution ?? {};
  const current = useMemo(() => (file && line ? { file, line } : null), [file, line]);
  const { index, lateness } = trace;

  return (
    <div className="scope-details">
      <Debugger {...props} />
      <div className="scope-readout">
        <Problem error={error} />
        {sample ? (
          <Readout sample={sample} strikes={trace.call.strikes} />
        ) : (
          !error && <p className="muted">{hintFor(capture, cursor)}</p>
        )}
        {sample && (!isOneTrace || lateness > 0) && (
          <p className="label">
            {!isOneTrace && `These details are of trace ${formatCount(index)} alone. `}
            {lateness > 0 &&
              `The trigger was late by ${lateness}, so this sample shows the core’s cycle ${formatCount(sample.cycle)}.`}
          </p>
        )}
      </div>
      <Source trace={trace} current={current} marked={marked} onMark={onMark} />
    </div>
  );
});
