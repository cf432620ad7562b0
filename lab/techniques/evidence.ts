// The plots and the steps in which attacks show their work.
import type { Evidence, PointStep } from '../core/steps.ts';

/** `kind` is an index into the plot's `classNames`. */
export type PlotPoint = [x: number, y: number, kind: number];

export type PlotAxes = Omit<Evidence, 'x' | 'y' | 'classes' | 'threshold'> & { threshold?: number };

export function plot(axes: PlotAxes, points: PlotPoint[]): Evidence {
  return {
    threshold: null,
    ...axes,
    x: Float64Array.from(points, ([x]) => x),
    y: Float64Array.from(points, ([, y]) => y),
    classes: Uint8Array.from(points, ([, , kind]) => kind),
  };
}

/** The axes of a plot of how long each turn of a scalar multiplication takes. */
export const TURN_AXES = { xName: 'turn of the loop', yName: 'length (modelled cycles)' };

/** What every step of an attack says about the attack itself. */
export type Method = Pick<PointStep, 'spent' | 'guessed' | 'predicted'>;

/** The fields of a last step that has found nothing. */
export const NOTHING_FOUND = {
  key: null,
  confirmed: false,
  message: null,
  findings: [],
  evidence: [],
  progress: 1,
};

/** Unless `rest` says otherwise, the step is the attack's last, and has found nothing. */
export function pointStep(
  method: Method,
  traces: number,
  explanation: string,
  rest?: Partial<PointStep>,
): PointStep {
  return { view: 'point', ...NOTHING_FOUND, secrets: [], ...method, traces, explanation, ...rest };
}
