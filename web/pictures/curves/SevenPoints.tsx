import { type ReactNode, useState } from 'react';
import { Figure, Label, Slider, Toned } from '../kit/index.ts';
import { CycleOfPoints, nameOf } from './cycle-of-points.tsx';

const ORDER = 7;

export default function SevenPoints(): ReactNode {
  const [key, setKey] = useState(17);
  const remainder = key % ORDER;
  return (
    <Figure
      kind="worked"
      height={206}
      description={`Seven points on a circle, with an arrow from each to the next. The key ${key} goes round the circle and stops at point ${remainder}.`}
      caption="A point P of order 7. Each arrow adds P, and 0 is the point at infinity."
      controls={<Slider label="The key k" value={key} least={7} most={40} onChange={setKey} />}
      says={
        <>
          The output is {nameOf(remainder)}. The attacker tries all seven points, and learns that{' '}
          <Toned tone="second">k modulo 7 is {remainder}</Toned>.
        </>
      }
    >
      <CycleOfPoints
        centre={[160, 106]}
        radius={91}
        order={ORDER}
        lookOf={(multiple) => (multiple === remainder ? { tone: 'second', solid: true } : { tone: 'first' })}
      />
      <Label x={160} y={98} look="large" tone="second">
        {key}P = {nameOf(remainder)}
      </Label>
      <Label x={160} y={122} look="note">
        {key} = {Math.floor(key / ORDER)} × 7 + {remainder}
      </Label>
    </Figure>
  );
}
