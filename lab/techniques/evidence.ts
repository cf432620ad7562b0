import type { Evidence } from '../core/steps.ts';

/** Each point is x, y and its class. */
export function plotted(points: [number, number, number][]): Pick<Evidence, 'x' | 'y' | 'classes'> {
  return {
    x: Float64Array.from(points, ([x]) => x),
    y: Float64Array.from(points, ([, y]) => y),
    classes: Uint8Array.from(points, ([, , kind]) => kind),
  };
}
