import { type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import type { Range } from '../../common/range.ts';
import type { SourceLine } from '../../emulator/firmware/dwarf.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { useTheme } from '../ui/theme.ts';
import { Aim, type Aiming, useAimer } from './Aim.tsx';
import { type Capture, FIRST_TRACE, type Mode, type Request } from './capture.ts';
import { RequestControls, Segments, SelectionFields, Status } from './Controls.tsx';
import { describeCursor, describeScene, tableOf } from './describe.ts';
import { Details } from './Details.tsx';
import { flagsOf, indexOfFault } from './flags.ts';
import { Head } from './Head.tsx';
import { Runs } from './Runs.tsx';
import type { Scene } from './scene.ts';
import { Screen } from './Screen.tsx';
import { useLatest } from './useLatest.ts';
import { useRuns } from './useRuns.ts';
import { useViewport } from './useViewport.ts';
import { around, panned, samplesIn, spanOf } from './viewport.ts';
import './scope.css';
import './faults.css';

/** Positions are in samples, from the start of the experiment's window. */
export interface ScopeProps {
  experiment: Experiment;
  label: string;
  /** Keeps the ribbon of functions hidden. */
  ribbonLocked?: boolean;
  /** The cursor's panel, the C source and the debugger. */
  details?: boolean;
  initialView?: Mode;
  selection?: Range | null;
  onSelect?: (range: Range) => void;
  /** Without it, the scope keeps its own. */
  cursor?: number | null;
  onCursor?: (sample: number) => void;
  /** Lets the user aim faults at the trace. */
  aiming?: Aiming;
}

const DRAGS: [boolean, string][] = [
  [true, 'Select'],
  [false, 'Pan'],
];

const NO_MARKS: Range[] = [];

/** They reach past the screen on both sides, so that they are there when it pans. */
function useMarks(capture: Capture | undefined, marked: SourceLine | null, viewport: Range): Range[] {
  const ask = useMemo(() => {
    if (!capture || !marked) return undefined;
    const { from } = samplesIn(panned(viewport, -spanOf(viewport) / 2));
    const { to } = samplesIn(panned(viewport, spanOf(viewport) / 2));
    return () => capture.trace.samplesOfLine(marked.file, marked.line, { from: Math.max(0, from), to });
  }, [capture, marked, viewport]);
  return useLatest(ask).value ?? NO_MARKS;
}

interface CaptionProps {
  scene: Scene;
  canSelect: boolean;
  canAim: boolean;
}

function Caption({ scene, canSelect, canAim }: CaptionProps): ReactNode {
  const { seen, heard } = describeScene(scene);
  return (
    <>
      <p>
        {seen}
        <span className="visually-hidden">{heard}</span>{' '}
        <strong>{describeCursor(scene.capture, scene.cursor)}</strong>
      </p>
      <p className="scope-pointer-help">
        Scroll or pinch to zoom, drag to {canSelect ? 'select or pan' : 'pan'}, and click to place the cursor.
        {canAim && scene.flags.length > 0 && ' Drag a fault by its flag.'}
      </p>
      <p className="scope-key-help">
        ← → move the cursor{canSelect && ', and with Shift select'}. ↑ ↓ zoom. Page Up and Down pan. 0 fits.
        {canAim && ' Enter strikes.'}
      </p>
    </>
  );
}

/** An oscilloscope on an experiment's device, with a debugger behind its cursor. */
export default function Scope(props: ScopeProps): ReactNode {
  const {
    experiment,
    label,
    ribbonLocked = false,
    details = true,
    initialView = 'single',
    selection = null,
    onSelect,
    onCursor,
  } = props;
  const hasGroups = experiment.inputs === 'fixed-vs-random';
  const [asked, setAsked] = useState<Request>({ ...FIRST_TRACE, mode: initialView });
  const request = { ...asked, ofGroups: asked.ofGroups && hasGroups };
  const aimer = useAimer(props.aiming);
  const faults = aimer?.faults ?? experiment.faults;
  const runs = useRuns(experiment, faults, request);
  const { capture, status, clean, fork } = runs;

  const [ownCursor, setOwnCursor] = useState<number | null>(null);
  const given = props.cursor === undefined ? ownCursor : props.cursor;
  const cursor = given !== null && given >= 0 && given < (capture?.length ?? 0) ? Math.floor(given) : null;
  const placeCursor = useCallback(
    (position: number) => {
      setOwnCursor(position);
      onCursor?.(position);
    },
    [onCursor],
  );

  const [viewport, move] = useViewport(experiment, capture?.length ?? 1, cursor);
  const [wantsRibbon, setWantsRibbon] = useState(true);
  const [dragSelects, setDragSelects] = useState(true);
  const [marked, setMarked] = useState<SourceLine | null>(null);
  const marks = useMarks(capture, details ? marked : null, viewport);
  const hasRibbon = !ribbonLocked && wantsRibbon;
  const theme = useTheme();
  const flags = useMemo(() => flagsOf(capture?.trace, fork.value), [capture, fork.value]);
  const scene = useMemo(
    () => capture && { capture, viewport, hasRibbon, cursor, selection, marks, flags, theme },
    [capture, viewport, hasRibbon, cursor, selection, marks, flags, theme],
  );

  const canvas = useRef<HTMLCanvasElement>(null);
  const crash = !clean && capture?.trace.call.crash;

  function goTo(position: number): void {
    placeCursor(position);
    move((last) => around(last, position));
  }

  function aim(position: number, moved?: string): void {
    const index = moved === undefined ? undefined : indexOfFault(faults, moved);
    if (capture && index !== -1) aimer?.aimAt(capture.trace.origin + position, index);
  }

  return (
    <div className="scope" role="group" aria-label={label} data-status={status}>
      <Head {...{ label, scene, move, canvas, tableOf }}>
        {!ribbonLocked && (
          <button aria-pressed={hasRibbon} onClick={() => setWantsRibbon(!hasRibbon)}>
            Functions
          </button>
        )}
      </Head>
      <div className="row">
        <RequestControls
          request={request}
          count={status === 'done' ? capture?.count : undefined}
          hasGroups={hasGroups}
          onChange={(change) => setAsked({ ...asked, ...change })}
        />
      </div>
      <div className="scope-stage" aria-busy={status === 'working'}>
        {scene && (
          <Screen
            {...{ scene, label, canvas, move, placeCursor, dragSelects }}
            select={onSelect}
            aim={aimer && aim}
          >
            <Caption scene={scene} canSelect={onSelect !== undefined} canAim={aimer !== undefined} />
          </Screen>
        )}
        <Status {...runs} />
      </div>
      {crash && <p className="notice warn">The device {crash}</p>}
      {capture && onSelect && (
        <div className="row">
          <Segments label="A drag will" choices={DRAGS} value={dragSelects} onChange={setDragSelects} />
          <SelectionFields capture={capture} selection={selection} onSelect={onSelect} />
        </div>
      )}
      {aimer && <Aim {...{ aimer, capture, cursor }} onCursor={placeCursor} />}
      {capture && clean && (
        <Runs
          faulted={capture.trace}
          {...{ clean, fork }}
          aimed={faults.length}
          breach={experiment.device.breach}
          onGo={goTo}
        />
      )}
      {capture && details && (
        <Details
          capture={capture}
          cursor={cursor}
          onCursor={placeCursor}
          marked={marked}
          onMark={setMarked}
        />
      )}
    </div>
  );
}
