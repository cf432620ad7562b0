import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import {
  AxisAcross,
  AxisUp,
  decimal,
  Dot,
  Figure,
  Label,
  pathThrough,
  plotOf,
  Slider,
  Toned,
  Wire,
} from '../kit/index.ts';

/** The band is this over the square root of the number of traces, as in the primer on correlation. */
const BAND = 6;
const VARIANCE_OF_WEIGHT = 2;

const plot = plotOf({ left: 30, top: 24, width: 276, height: 130, across: [0, 1300], up: [0, 1] });
const EDGE = upTo(159)
  .map((index) => BAND ** 2 + 8 * index)
  .map((count) => plot.at(count, BAND / Math.sqrt(count)));

export default function BandShrinks(): ReactNode {
  const [noise, setNoise] = useState(6);
  const score = Math.sqrt(VARIANCE_OF_WEIGHT / (VARIANCE_OF_WEIGHT + noise ** 2));
  const needed = Math.round((BAND / score) ** 2);
  return (
    <Figure
      kind="worked"
      height={196}
      description="The score of the right guess is a level line. The noise band starts high and falls as traces are added. Where the band drops below the line, the right guess stands out."
      caption="For an attack on one byte of a key. Other attacks have other numbers, but the same shapes."
      controls={<Slider label="Noise" value={noise} least={1} most={8} onChange={setNoise} />}
      says={
        <>
          With noise {noise}, the right guess scores <Toned tone="good">{decimal(score, 2)}</Toned>. It leaves
          the band after about <strong>{formatCount(needed)} traces</strong>.
        </>
      }
    >
      <path
        className="band"
        data-tone="plain"
        d={pathThrough([plot.at(0, 0), plot.at(0, 1), ...EDGE, plot.at(1300, 0)])}
      />
      <AxisUp plot={plot} name="score (correlation)" ticks={[0, 0.5, 1]} />
      <AxisAcross plot={plot} name="traces" ticks={[0, 400, 800, 1200]} />
      <Wire points={EDGE} dashed />
      <Label x={plot.left + 8} y={plot.bottom - 11} anchor="start" look="note">
        noise band: what chance can score
      </Label>
      <Wire points={[plot.at(0, score), plot.at(1300, score)]} tone="good" thickness={2} />
      <Label x={plot.right} y={plot.y(score) - 14} anchor="end" tone="good" halo>
        the right guess
      </Label>
      <Dot at={plot.at(needed, score)} tone="good" />
    </Figure>
  );
}
