import { type ReactNode, useState } from 'react';
import { countOf } from '../../../common/format.ts';
import { AxisAcross, Figure, Formula, Label, Path, plotOf, Slider, Toned } from '../kit/index.ts';
import { Bell } from './bell.tsx';

const NOISE = 8;
const TRUE_POWER = 11;

const plot = plotOf({ left: 8, top: 24, width: 304, height: 104, across: [-13, 35], up: [0, 1.05] });

export default function MeanSharpens(): ReactNode {
  const [quadruplings, setQuadruplings] = useState(3);
  const count = 4 ** quadruplings;
  const deviation = NOISE / Math.sqrt(count);
  return (
    <Figure
      kind="worked"
      height={170}
      description="A wide bell curve shows where one noisy sample may fall. A narrower one, around the same true value, shows where the mean of many traces may fall."
      caption="A curve is high where a result is likely. Both curves are drawn to the same height."
      controls={
        <Slider
          label="Traces"
          value={quadruplings}
          most={4}
          shown={String(count)}
          onChange={setQuadruplings}
        />
      }
      says={
        <>
          With {countOf(count, 'trace')}, the typical error is{' '}
          <Formula>
            {NOISE} / √{count} = <Toned tone="first">{deviation}</Toned>
          </Formula>
          . Four times the traces halve it.
        </>
      }
    >
      <Label x={plot.x(TRUE_POWER)} y={10} look="note">
        the true power: {TRUE_POWER}
      </Label>
      <Path d={`M${plot.x(TRUE_POWER)} 20V${plot.bottom}`} thickness={1} />
      <Bell plot={plot} mean={TRUE_POWER} deviation={NOISE} tone="second" dashed />
      <Bell plot={plot} mean={TRUE_POWER} deviation={deviation} tone="first" />
      <Label x={100} y={52} anchor="end" tone="second">
        one trace
      </Label>
      <Label
        x={Math.min(244, plot.x(TRUE_POWER + 2 * deviation) + 8)}
        y={quadruplings > 0 ? 112 : 74}
        anchor="start"
        tone="first"
        look="heading"
        halo
      >
        the mean
      </Label>
      <AxisAcross plot={plot} name="measured power (leaked bits)" ticks={[-10, 0, 10, 20, 30]} />
    </Figure>
  );
}
