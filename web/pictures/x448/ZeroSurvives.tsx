import { type ReactNode, useState } from 'react';
import { modulo } from '../../../lessons/worked/small-curve.ts';
import { Figure, Label, Slider, Toned } from '../kit/index.ts';
import { WeighedBits, WeightHeading } from './weighed-bits.tsx';

const PRIME = 23;
const BITS = 5;
const INPUTS = [
  { x: 3, name: 'an ordinary input', tone: 'first' },
  { x: 1, name: 'the chosen input', tone: 'second' },
] as const;

const differenceOf = (x: number, lambda: number): number => modulo(lambda * x - lambda, PRIME);

export default function ZeroSurvives(): ReactNode {
  const [lambda, setLambda] = useState(7);
  return (
    <Figure
      kind="worked"
      height={114}
      description="For the input 3, the bits of X minus Z change with the random factor. For the input 1, they are all zeros, whatever the factor is."
      caption={`Modulo ${PRIME}, with X = λx and Z = λ.`}
      controls={<Slider label="Random λ" value={lambda} least={1} most={PRIME - 1} onChange={setLambda} />}
      says={
        <>
          For x = 3, this λ gives <Toned tone="first">{differenceOf(3, lambda)}</Toned>. For x = 1, it gives{' '}
          <Toned tone="second">
            {lambda} − {lambda} = 0
          </Toned>
          .
        </>
      }
    >
      <WeightHeading />
      {INPUTS.map(({ x, name, tone }, row) => {
        const difference = differenceOf(x, lambda);
        return (
          <g key={x}>
            <Label x={2} y={9 + 64 * row} anchor="start" tone={tone}>
              {`x = ${x}, ${name}`}
            </Label>
            <WeighedBits
              name={`X − Z = ${difference}`}
              value={difference}
              y={24 + 64 * row}
              count={BITS}
              tone={tone}
            />
          </g>
        );
      })}
    </Figure>
  );
}
