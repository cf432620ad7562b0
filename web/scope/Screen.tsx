import {
  type CSSProperties,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react';
import type { Range } from '../../common/range.ts';
import { describeCursor } from './describe.ts';
import { Display } from './display.ts';
import { type Actions, Gestures, type Side } from './gestures.ts';
import { headroom } from './painting.ts';
import type { Scene } from './scene.ts';
import { panned, spanOf } from './viewport.ts';

interface Props extends Actions {
  scene: Scene;
  label: string;
  /** What the cursor is on, if not a sample. */
  valueText?: string;
  canvas: RefObject<HTMLCanvasElement | null>;
  /** Its caption. */
  children: ReactNode;
}

const SCROLL_STEPS = 1000;

/** The plot itself. To a screen reader it is a slider that moves the cursor. */
export function Screen({ scene, label, valueText, canvas, children, ...actions }: Props): ReactNode {
  const captionId = useId();
  const frame = useRef<HTMLDivElement>(null);
  const display = useRef<Display>(null);
  const [sketched, sketch] = useState<Range | null>(null);
  const subject = useEffectEvent((): Side => ({ ...actions, scene, sketch }));

  useEffect(() => {
    if (!canvas.current || !frame.current) return;
    const made = (display.current = new Display(canvas.current));
    const leaving = new AbortController();
    new Gestures(made, () => subject()).listenTo(frame.current, leaving.signal);
    return () => {
      leaving.abort();
      made.destroy();
    };
  }, [canvas]);
  useEffect(() => {
    display.current?.show({ ...scene, selection: sketched ?? scene.selection });
  }, [scene, sketched]);

  const { capture, viewport, cursor } = scene;
  const slack = capture.length - spanOf(viewport);
  const sizes = { '--ribbon': `${headroom(scene)}px`, '--shown': spanOf(viewport) / capture.length };
  return (
    <>
      <div style={sizes as CSSProperties}>
        <div
          ref={frame}
          className="scope-screen"
          data-drag={actions.select && actions.dragSelects ? 'select' : 'pan'}
          tabIndex={0}
          role="slider"
          aria-label={`${label}: cursor`}
          aria-describedby={captionId}
          aria-valuemin={0}
          aria-valuemax={capture.length - 1}
          aria-valuenow={cursor ?? 0}
          aria-valuetext={valueText ?? describeCursor(capture, cursor) ?? 'Not placed'}
        >
          <canvas ref={canvas} />
        </div>
        <input
          className="scope-scroll"
          type="range"
          aria-label="Scroll along the trace"
          disabled={slack <= 0}
          max={SCROLL_STEPS}
          value={slack > 0 ? Math.round((SCROLL_STEPS * viewport.from) / slack) : 0}
          onChange={({ target: { valueAsNumber } }) =>
            actions.move((last) => panned(last, (slack * valueAsNumber) / SCROLL_STEPS - last.from))
          }
        />
      </div>
      {children && (
        <div id={captionId} className="scope-caption">
          {children}
        </div>
      )}
    </>
  );
}
