import type { ReactNode, RefObject } from 'react';
import { SaveButtons } from '../ui/Plot.tsx';
import type { Actions } from './gestures.ts';
import type { Scene } from './scene.ts';
import { WHOLE } from './useViewport.ts';
import { focusOf, spanOf, zoomed } from './viewport.ts';

interface Props {
  label: string;
  scene: Scene | undefined;
  move: Actions['move'];
  canvas: RefObject<HTMLCanvasElement | null>;
  /** The rows of its CSV. */
  tableOf: (scene: Scene) => (string | number)[][];
  children?: ReactNode;
}

function ZoomButtons({ scene, move }: Pick<Props, 'scene' | 'move'>): ReactNode {
  const span = scene ? spanOf(scene.viewport) : NaN;
  const canWiden = scene !== undefined && span < scene.capture.length;
  const zoom = (factor: number) => () =>
    move((last) => zoomed(last, factor, focusOf(last, scene?.cursor ?? null)));
  return (
    <div className="scope-segments" role="group" aria-label="Zoom">
      <button aria-label="Zoom out" aria-disabled={!canWiden} onClick={zoom(1 / 3)}>
        −
      </button>
      <button aria-label="Zoom in" aria-disabled={!(span > 1)} onClick={zoom(3)}>
        +
      </button>
      <button aria-disabled={!canWiden} onClick={() => move(() => WHOLE)}>
        Fit
      </button>
    </div>
  );
}

/** A screen's name, its zoom and its exports. */
export function Head({ label, scene, move, canvas, tableOf, children }: Props): ReactNode {
  return (
    <div className="scope-head">
      <span>{label}</span>
      <div className="row">
        {children}
        <ZoomButtons scene={scene} move={move} />
      </div>
      <div>
        <SaveButtons title={label} canvas={canvas} rows={scene && (() => tableOf(scene))} />
      </div>
    </div>
  );
}
