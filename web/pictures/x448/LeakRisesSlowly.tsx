import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import {
  AxisAcross,
  AxisUp,
  Dot,
  Figure,
  Label,
  Path,
  pathThrough,
  plotOf,
  Slider,
  Toned,
  Within,
} from '../kit/index.ts';

const DIFFERENCE = 10;
const THRESHOLD = 4.5;
const MOST_TRACES = 10_000;
const plot = plotOf({ left: 30, top: 24, width: 266, height: 110, across: [0, MOST_TRACES], up: [0, 15] });

/** For two groups of equal size. */
const expectedT = (traces: number, noise: number): number => (DIFFERENCE * Math.sqrt(traces)) / (2 * noise);

export default function LeakRisesSlowly(): ReactNode {
  const [noise, setNoise] = useState(50);
  const needed = Math.round(((2 * noise * THRESHOLD) / DIFFERENCE) ** 2);
  const curve = upTo(101).map((root) => plot.at(root ** 2, expectedT(root ** 2, noise)));
  return (
    <Figure
      kind="worked"
      height={176}
      description="The expected t of a real leak rises with the square root of the number of traces, until it crosses the threshold of 4.5. More noise moves the crossing to the right."
      caption={`The t to expect at one sample, if the two groups’ means differ by ${DIFFERENCE}.`}
      controls={<Slider label="Noise" value={noise} least={20} most={100} step={10} onChange={setNoise} />}
      says={
        <>
          At noise {noise}, this leak reaches the threshold after about{' '}
          <Toned tone="second">{formatCount(needed)} traces</Toned>.
        </>
      }
    >
      <AxisUp plot={plot} name="t" ticks={[0, 5, 10, 15]} />
      <AxisAcross plot={plot} name="traces" ticks={[0, [5000, '5,000'], [MOST_TRACES, '10,000']]} />
      <Path d={`M${plot.left} ${plot.y(THRESHOLD)}H${plot.right}`} dashed />
      <Label x={plot.right} y={plot.y(THRESHOLD) + 16} anchor="end" look="note">
        threshold
      </Label>
      <Within plot={plot}>
        <Path d={pathThrough(curve)} tone="second" thickness={2.5} />
      </Within>
      <Dot at={plot.at(needed, THRESHOLD)} tone="second" />
    </Figure>
  );
}
