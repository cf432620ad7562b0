import type { Analysis } from '../../../lab/core/analysis.ts';
import type { Frame } from '../../../lab/running/analyses.ts';
import { frameAt, type Side } from '../../../lab/running/playback/playback.ts';
import type { Axis } from '../../ui/chart-config.ts';

export type FrameOf<View extends Frame['view']> = Extract<Frame, { view: View }>;

export interface ViewProps<Shown extends Frame | undefined> {
  analysis: Analysis;
  side: Side;
  frame: Shown;
  /** All of them, this one included, for the axes that they share. */
  sides: Side[];
  shown: number;
  revealed: boolean;
  /** The key byte that is being looked at. */
  part: number;
  onPart: (part: number) => void;
}

const isOf =
  <View extends Frame['view']>(view: View) =>
  (frame?: Frame): frame is FrameOf<View> =>
    frame?.view === view;

/** What each side shows just now. */
export function peersOf<Shown extends Frame>({
  sides,
  shown,
  frame,
}: ViewProps<Shown>): FrameOf<Shown['view']>[] {
  return sides.map((side) => frameAt(side, shown)).filter(isOf<Shown['view']>(frame.view));
}

/** What this side has shown so far. */
export function historyOf<Shown extends Frame>({
  side,
  shown,
  frame,
}: ViewProps<Shown>): FrameOf<Shown['view']>[] {
  return side.frames.slice(0, shown).filter(isOf<Shown['view']>(frame.view));
}

/** A leakage test of long calls needs the whole width, so it shows one device above the other. */
export function isStacked(analysis: Analysis, sides: Side[]): boolean {
  return (
    analysis.name === 'tvla' && sides.length > 1 && sides.some(({ experiment }) => experiment?.device.stages)
  );
}

export function sampleAxis(sides: Side[]): Axis {
  const max = Math.max(1, ...sides.map(({ sampleCount = 0 }) => sampleCount - 1));
  return {
    title: sides[0]?.experiment ? 'sample (modelled cycles into the window)' : 'sample',
    min: 0,
    max,
    tight: true,
  };
}

export function traceCountAxis({ traceCount }: Side): Axis {
  return { title: 'traces', log: true, min: 1, max: Math.max(10, traceCount) };
}

export const powerTitle = ({ experiment }: Side): string =>
  experiment ? 'leaked bits' : 'power (as in the file)';
