// What the wheel, the pointers and the keys do on the screen.
import { clamp } from '../../common/numbers.ts';
import type { Range } from '../../common/range.ts';
import type { FaultOutcome } from '../../lab/evaluation/sweep/sweep.ts';
import type { Direction } from '../../lab/scope/scope.ts';
import type { Display } from './display.ts';
import { nameOf } from './painting.ts';
import type { Scene } from './scene.ts';
import { between, focusOf, panned, shows, spanOf, zoomed } from './viewport.ts';

export interface Actions {
  move: (change: (viewport: Range) => Range) => void;
  placeCursor: (position: number, lane?: FaultOutcome) => void;
  /** What the arrow keys do, if not move the cursor along the samples. */
  stepCursor?: (direction: Direction) => void;
  /** Without it, nothing can be selected. */
  select?: (range: Range) => void;
  /** Aims a new fault, or the one that is given. */
  aim?: (position: number, moved?: string) => void;
  /** Whether a plain drag selects. With Shift it does the other thing. */
  dragSelects: boolean;
}

export interface Side extends Actions {
  scene: Scene;
  /** Shows a selection that is still being dragged. */
  sketch: (range: Range | null) => void;
}

/** In pixels. A pointer that moves less has clicked. */
const LEAST_DRAG = 4;
const PIXELS_PER_DOUBLING = { wheel: 160, pinch: 50 };
const PIXELS_PER_LINE = 32;
/** An arrow key moves the cursor by about this share of the screen, or by one sample. */
const ARROW_SHARE = 1 / 200;

export class Gestures {
  /** Where each pointer that is down was last seen. */
  private readonly pointers = new Map<number, number>();
  private drag?: { startX: number; anchor: number; selects: boolean; hasMoved: boolean; fault?: string };

  constructor(
    private readonly display: Display,
    private readonly subject: () => Side,
  ) {}

  private positionIn(viewport: Range, clientX: number): number {
    return viewport.from + clamp(this.display.fractionAt(clientX), 0, 1) * spanOf(viewport);
  }

  private sampleAt(clientX: number): number {
    const { viewport } = this.subject().scene;
    return Math.floor(Math.min(this.positionIn(viewport, clientX), viewport.to - 1e-6));
  }

  private pan(fromX: number, toX: number): void {
    const share = this.display.fractionAt(fromX) - this.display.fractionAt(toX);
    this.subject().move((viewport) => panned(viewport, share * spanOf(viewport)));
  }

  private zoom(factor: number, clientX: number): void {
    this.subject().move((viewport) => zoomed(viewport, factor, this.positionIn(viewport, clientX)));
  }

  wheel(event: WheelEvent): void {
    const { viewport, capture } = this.subject().scene;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
    const [across, down] = event.shiftKey ? [event.deltaX + event.deltaY, 0] : [event.deltaX, event.deltaY];
    const pans = Math.abs(across) > Math.abs(down);
    // The page keeps a scroll that it has begun, and gets one that has nothing left to zoom out.
    const isSpent = !pans && !event.ctrlKey && down > 0 && spanOf(viewport) >= capture.length;
    if (!event.cancelable || isSpent) return;
    event.preventDefault();
    if (pans) this.pan(across * unit, 0);
    else
      this.zoom(
        2 ** ((-down * unit) / PIXELS_PER_DOUBLING[event.ctrlKey ? 'pinch' : 'wheel']),
        event.clientX,
      );
  }

  pointerdown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { select, dragSelects, sketch, aim } = this.subject();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event.clientX);
    const selects = select !== undefined && dragSelects !== event.shiftKey;
    const drag = { startX: event.clientX, anchor: this.sampleAt(event.clientX), selects, hasMoved: false };
    const fault = aim && this.display.targetAt(event).flag?.fault;
    this.drag = this.pointers.size === 1 ? { ...drag, fault } : undefined;
    sketch(null);
  }

  pointermove(event: PointerEvent): void {
    const { pointers, drag } = this;
    const last = pointers.get(event.pointerId);
    const now = event.clientX;
    if (last === undefined) {
      const { call, flag } = this.display.targetAt(event);
      const element = event.currentTarget as HTMLElement;
      element.title = call ? `${nameOf(call)}: click to zoom to it` : '';
      element.style.cursor = call ? 'zoom-in' : flag && this.subject().aim ? 'ew-resize' : '';
      return;
    }
    if (drag && !(drag.hasMoved ||= Math.abs(now - drag.startX) >= LEAST_DRAG)) return;
    pointers.set(event.pointerId, now);
    const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    const apart = (x: number): number => Math.max(4 * LEAST_DRAG, Math.abs(x - (other ?? 0)));
    if (other !== undefined) this.zoom(apart(now) / apart(last), other);
    else if (drag?.fault) this.subject().placeCursor(this.sampleAt(now));
    else if (drag?.selects) this.subject().sketch(between(drag.anchor, this.sampleAt(now)));
    else this.pan(last, now);
  }

  pointerup(event: PointerEvent): void {
    const { drag } = this;
    const { select, move, placeCursor, aim } = this.subject();
    this.pointercancel(event);
    if (drag?.hasMoved && drag.fault) aim?.(this.sampleAt(event.clientX), drag.fault);
    else if (drag?.hasMoved && drag.selects) select?.(between(drag.anchor, this.sampleAt(event.clientX)));
    if (!drag || drag.hasMoved) return;
    const { call, flag, lane } = this.display.targetAt(event);
    if (call) move(() => zoomed(call, 0.9, focusOf(call, null)));
    else placeCursor(flag?.position ?? drag.anchor, lane);
  }

  pointercancel({ pointerId }: PointerEvent): void {
    this.pointers.delete(pointerId);
    this.drag = undefined;
    this.subject().sketch(null);
  }

  private moveCursor(to: number, selects: boolean): void {
    const { scene, select, placeCursor } = this.subject();
    const { cursor, selection, capture } = scene;
    const position = clamp(Math.floor(to), 0, capture.length - 1);
    placeCursor(position);
    if (!selects) return;
    // A selection that the cursor is at one end of goes on from its other end.
    let anchor = cursor ?? position;
    if (selection && cursor === selection.to - 1) anchor = selection.from;
    else if (selection && cursor === selection.from) anchor = selection.to - 1;
    select?.(between(anchor, position));
  }

  keydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { scene, move, aim, stepCursor } = this.subject();
    const { viewport, cursor, capture } = scene;
    const stride = shows(viewport, cursor) ? Math.ceil(spanOf(viewport) * ARROW_SHARE) : 0;
    const goTo = (position: number) => () => this.moveCursor(position, event.shiftKey);
    const zoom = (factor: number) => () => move((last) => zoomed(last, factor, focusOf(last, cursor)));
    const turn = (share: number) => () => move((last) => panned(last, share * spanOf(last)));
    const keys: Partial<Record<string, () => void>> = {
      ArrowLeft: stepCursor?.bind(null, -1) ?? goTo(focusOf(viewport, cursor) - stride),
      ArrowRight: stepCursor?.bind(null, 1) ?? goTo(focusOf(viewport, cursor) + stride),
      Enter: aim && cursor !== null ? () => aim(cursor) : undefined,
      Home: goTo(0),
      End: goTo(capture.length),
      ArrowUp: zoom(2),
      '+': zoom(2),
      '=': zoom(2),
      ArrowDown: zoom(0.5),
      '-': zoom(0.5),
      PageUp: turn(-0.5),
      PageDown: turn(0.5),
      '0': () => move(() => ({ from: 0, to: capture.length })),
    };
    const act = keys[event.key];
    if (act) event.preventDefault();
    act?.();
  }

  listenTo(element: HTMLElement, signal: AbortSignal): void {
    for (const type of [
      'wheel',
      'pointerdown',
      'pointermove',
      'pointerup',
      'pointercancel',
      'keydown',
    ] as const)
      element.addEventListener(type, (event) => this[type](event as never), { signal, passive: false });
  }
}
