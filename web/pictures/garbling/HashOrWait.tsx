import { type ReactNode, useState } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import { Bar, Figure, Label, Path, Slider } from '../kit/index.ts';

/** Of one block with no latency, as docs/systems/otp.md gives them. */
const CYCLES = 23_600_000;
const HASHING = 0.83 * CYCLES;
const TRIPS = 72_000;
const LEFT = 72;
const FULL_WIDTH = 216;

export default function HashOrWait(): ReactNode {
  const [latency, setLatency] = useState(1000);
  const parts = [
    { name: 'hashing', cycles: HASHING, tone: 'first' },
    { name: 'waiting', cycles: TRIPS * latency, tone: 'second' },
    { name: 'the rest', cycles: CYCLES - HASHING, tone: 'plain' },
  ] as const;
  const total = sumOf(parts.map(({ cycles }) => cycles));
  return (
    <Figure
      kind="worked"
      height={96}
      description="Three bars give the shares of the time that go on hashing, on waiting for memory, and on the rest. Waiting grows with the latency, and soon takes the most."
      caption="The shares of one block’s time, worked out from rounded counts."
      controls={
        <Slider
          label="Latency"
          value={latency}
          most={4000}
          step={100}
          shown={formatCount(latency)}
          onChange={setLatency}
        />
      }
      says={`One block takes about ${Math.round(total / 1e6)} million modelled cycles. The hashing itself never changes.`}
    >
      <Path d={`M${LEFT} 1V95`} thickness={1} />
      {parts.map(({ name, cycles, tone }, row) => {
        const share = cycles / total;
        const y = 16 + 32 * row;
        return (
          <g key={name}>
            <Label x={LEFT - 8} y={y} anchor="end">
              {name}
            </Label>
            <Bar x={LEFT} y={y - 11} width={FULL_WIDTH * share} height={22} tone={tone} />
            <Label x={LEFT + FULL_WIDTH * share + 6} y={y} anchor="start">
              {`${Math.round(100 * share)}%`}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
