import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { AxisAcross, Dot, Figure, Label, plotOf, Slider, Toned } from '../kit/index.ts';
import { TwoLanes, WEAK_Y } from './two-lanes.tsx';

const SHOWN = 32;
const KEY_DOUBLINGS = 255;
const plot = plotOf({ left: 56, top: 0, width: 254, height: 146, across: [0, SHOWN], up: [0, 1] });

export default function TimeBetweenChecks(): ReactNode {
  const [period, setPeriod] = useState(12);
  const checks = upTo(Math.floor(SHOWN / period)).map((index) => (index + 1) * period);
  return (
    <Figure
      kind="worked"
      height={188}
      description={`A fault in the first turn moves the point to a weak curve. The device computes there until its next check, after ${period} doublings.`}
      caption="The first 32 doublings of a call. A filled diamond is the check that raises the alarm."
      controls={<Slider label="D" value={period} least={2} most={SHOWN} onChange={setPeriod} />}
      says={
        <>
          About <Toned tone="second">{period} key bits</Toned> meet the bad point. A call with no fault pays
          for <Toned tone="good">{Math.floor(KEY_DOUBLINGS / period)} checks</Toned> in its loop.
        </>
      }
    >
      <TwoLanes faultX={plot.x(0.5)} endX={plot.x(period)} />
      <Label x={6} y={WEAK_Y + 38} anchor="start" look="note" tone="good">
        checks
      </Label>
      {checks.map((doubling) => (
        <Dot
          key={doubling}
          at={[plot.x(doubling), WEAK_Y + 38]}
          tone="good"
          shape="diamond"
          hollow={doubling > period}
        />
      ))}
      <AxisAcross plot={plot} name="doublings" ticks={[0, 8, 16, 24, 32]} />
    </Figure>
  );
}
