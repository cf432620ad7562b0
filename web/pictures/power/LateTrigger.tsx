import type { ReactNode } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { Box, Dot, Figure, Label, type Plot, plotOf, TraceLine } from '../kit/index.ts';

const POWER = [4, 4, 7, 4, 5, 4, 7, 4, 5, 13, 4, 7, 4, 5, 4, 7, 4, 5, 4, 7];
const LEAK = 9;
const RECORDED = 15;
const LATENESS = [0, 2, 4];

const laneAt = (top: number): Plot =>
  plotOf({ left: 78, top, width: 238, height: 36, across: [0, POWER.length - 1], up: [2, 14] });

export default function LateTrigger(): ReactNode {
  return (
    <Figure
      height={168}
      description="The chip does the same work three times, but the recording starts 0, 2 and 4 cycles late. So the same leak is sample 9 of the first trace, sample 7 of the second and sample 5 of the third."
      caption="The chip does the same thing three times. Only the boxed part is recorded, and its samples are counted from the box’s left edge."
    >
      {LATENESS.map((late, index) => {
        const lane = laneAt(14 + 56 * index);
        const [x, y] = lane.at(LEAK, itemAt(POWER, LEAK));
        return (
          <g key={late}>
            <Label x={1} y={lane.top + 14} anchor="start" look="note">
              {late === 0 ? 'on time' : `${late} cycles\nlate`}
            </Label>
            <Box
              x={lane.x(late)}
              y={lane.top - 12}
              width={lane.x(RECORDED) - lane.left}
              height={50}
              tone="first"
            />
            <TraceLine plot={lane} values={POWER} tone="plain" />
            <Dot at={[x, y]} tone="second" radius={3.5} />
            <Label x={x + 9} y={y - 1} anchor="start" tone="second">
              sample {LEAK - late}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
