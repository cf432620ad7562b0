import type { ReactNode } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { Box, decimal, Figure, Label, Path } from '../kit/index.ts';

const STEPS = [
  { name: 'key', tone: 'first' },
  { name: 'S-box', tone: 'second' },
  { name: 'rows', tone: 'good' },
  { name: 'mix', tone: 'fourth' },
] as const;
const STEP_WIDTH = 48;
const CYCLE_WIDTH = 3;

/** The cycles that each trace waits before each step. */
const REFERENCE_WAITS = [3, 12, 4, 13];
const OTHER_WAITS = [10, 3, 15, 7];

const waitedBefore = (waits: number[], step: number): number => sumOf(waits.slice(0, step + 1));
const leftOf = (waits: number[], step: number): number =>
  2 + step * STEP_WIDTH + CYCLE_WIDTH * waitedBefore(waits, step);

export default function ElasticShifts(): ReactNode {
  return (
    <Figure
      height={148}
      description="Two traces have the same four steps, with waits of different lengths between them. A line joins each step to its twin, and the four lines slope differently."
      caption="The dashes are waits. Each step is late or early by its own number of cycles, so each needs its own shift."
    >
      <Label x={2} y={9} anchor="start" look="note">
        the reference
      </Label>
      <Label x={2} y={138} anchor="start" look="note">
        another trace
      </Label>
      <Path d="M2 35H318M2 111H318" dashed />
      {STEPS.map(({ name, tone }, step) => {
        const upper = leftOf(REFERENCE_WAITS, step);
        const lower = leftOf(OTHER_WAITS, step);
        const shift = waitedBefore(OTHER_WAITS, step) - waitedBefore(REFERENCE_WAITS, step);
        return (
          <g key={name}>
            <Box x={upper} y={21} width={STEP_WIDTH} tone={tone}>
              {name}
            </Box>
            <Box x={lower} y={97} width={STEP_WIDTH} tone={tone}>
              {name}
            </Box>
            <Path
              d={`M${upper} 49L${lower} 97M${upper + STEP_WIDTH} 49L${lower + STEP_WIDTH} 97`}
              tone={tone}
              thickness={1}
            />
            <Label x={(upper + lower + STEP_WIDTH) / 2} y={73} look="heading" tone={tone}>
              {shift > 0 ? `+${shift}` : decimal(shift)}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
