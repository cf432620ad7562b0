import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import { meanOf } from '../../../lab/techniques/vectors.ts';
import {
  AxisAcross,
  AxisUp,
  Band,
  decimal,
  Dot,
  Figure,
  hex,
  plotOf,
  type Point,
  Slider,
  Toned,
} from '../kit/index.ts';

const plot = plotOf({ left: 30, top: 24, width: 282, height: 180, across: [-0.6, 8.6], up: [-0.6, 8.6] });
const MEAN_WEIGHT = 4;

function describe(product: number): string {
  if (product === 0) return 'The two weights are uncorrelated.';
  return product > 0 ? 'The weights tend to move together.' : 'The weights tend to move apart.';
}

export default function SharesTogether(): ReactNode {
  const [ones, setOnes] = useState(1);
  const secret = (1 << ones) - 1;
  const pairs = upTo(256).map((mask): Point => [weightOfWord(mask), weightOfWord(secret ^ mask)]);
  const product = meanOf(pairs.map(([a, b]) => (a - MEAN_WEIGHT) * (b - MEAN_WEIGHT)));
  const [middleX, middleY] = plot.at(MEAN_WEIGHT, MEAN_WEIGHT);
  const quarter = { width: plot.width / 2, height: plot.height / 2, tone: 'good' } as const;
  return (
    <Figure
      kind="worked"
      height={246}
      description="The weight of the masked value against the weight of the mask, for all 256 masks. The dots form a rising line for a secret with few ones, and a falling line for a secret with many."
      caption="All 256 masks. A larger dot stands for more of them. In the two shaded corners, the centred product is positive."
      controls={<Slider label="Ones in x" value={ones} most={8} onChange={setOnes} />}
      says={
        <>
          x is {hex(secret)}. {describe(product)} Their centred product averages{' '}
          <Toned tone="first">{decimal(product, 1)}</Toned>.
        </>
      }
    >
      <Band x={middleX} y={plot.top} {...quarter} />
      <Band x={plot.left} y={middleY} {...quarter} />
      <AxisUp plot={plot} name="ones in x ^ m" ticks={[0, 2, 4, 6, 8]} />
      <AxisAcross plot={plot} name="ones in the mask m" ticks={[0, 2, 4, 6, 8]} />
      {upTo(9).flatMap((across) =>
        upTo(9).map((up) => {
          const count = pairs.filter(([a, b]) => a === across && b === up).length;
          return (
            count > 0 && (
              <Dot key={`${across} ${up}`} at={plot.at(across, up)} radius={1 + Math.sqrt(count)} />
            )
          );
        }),
      )}
    </Figure>
  );
}
