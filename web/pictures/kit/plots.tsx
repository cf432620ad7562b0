// What is drawn in a `Plot`.
import type { ReactNode } from 'react';
import { pathThrough, type Plot } from './geometry.ts';
import { Path, type Stroke } from './shapes.tsx';
import { decimal, Label } from './text.tsx';

/** A value, or a value and what to write there. */
type Tick = number | [value: number, text: string];

const spelt = (tick: Tick): [number, string] =>
  typeof tick === 'number' ? [tick, decimal(tick, Number.isInteger(tick) ? 0 : 1)] : tick;

interface AxisProps {
  plot: Plot;
  /** With its unit. */
  name: string;
  ticks?: Tick[];
}

/** It takes 40 below the plot, or 22 without ticks. */
export function AxisAcross({ plot, name, ticks = [] }: AxisProps): ReactNode {
  const { left, right, bottom } = plot;
  const marks = ticks.map(spelt);
  return (
    <>
      <Path
        d={`M${left} ${bottom}H${right}${marks.map(([value]) => `M${plot.x(value)} ${bottom}v4`).join('')}`}
        thickness={1}
      />
      {marks.map(([value, text]) => (
        <Label key={value} x={plot.x(value)} y={bottom + 13} look="note">
          {text}
        </Label>
      ))}
      <Label x={(left + right) / 2} y={bottom + (ticks.length > 0 ? 30 : 12)} look="note">
        {name}
      </Label>
    </>
  );
}

/** Its name stands level, in the 24 above the plot. Its ticks take about 30 to the left. */
export function AxisUp({ plot, name, ticks = [] }: AxisProps): ReactNode {
  const { left, right, top, bottom } = plot;
  const marks = ticks.map(spelt);
  return (
    <>
      <path className="grid" d={marks.map(([value]) => `M${left} ${plot.y(value)}H${right}`).join('')} />
      <Path d={`M${left} ${top}V${bottom}`} thickness={1} />
      {marks.map(([value, text]) => (
        <Label key={value} x={left - 5} y={plot.y(value)} anchor="end" look="note">
          {text}
        </Label>
      ))}
      <Label x={ticks.length > 0 ? Math.max(1, left - 30) : left} y={top - 15} anchor="start" look="note">
        {name}
      </Label>
    </>
  );
}

/** Value number i is drawn at i across. */
export function TraceLine({
  plot,
  values,
  tone = 'first',
  ...stroke
}: Stroke & { plot: Plot; values: ArrayLike<number> }): ReactNode {
  return (
    <Path
      d={pathThrough(Array.from(values, (value, index) => plot.at(index, value)))}
      tone={tone}
      {...stroke}
    />
  );
}

/** Cuts off whatever leaves the plot. */
export function Within({
  plot: { left, top, width, height },
  children,
}: {
  plot: Plot;
  children: ReactNode;
}): ReactNode {
  return (
    <svg x={left} y={top} width={width} height={height} viewBox={`${left} ${top} ${width} ${height}`}>
      {children}
    </svg>
  );
}
