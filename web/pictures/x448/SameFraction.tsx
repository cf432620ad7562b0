import { type ReactNode, useState } from 'react';
import { divide } from '../../../lessons/worked/small-curve.ts';
import { Figure, Formula, Path, Slider, Toned } from '../kit/index.ts';
import { WeighedBits, WeightHeading } from './weighed-bits.tsx';

const PRIME = 23;
const INPUT = 3;
const BITS = 5;

export default function SameFraction(): ReactNode {
  const [lambda, setLambda] = useState(5);
  const top = (lambda * INPUT) % PRIME;
  const square = (top + lambda) ** 2 % PRIME;
  const quotient = divide(top, lambda, PRIME);
  return (
    <Figure
      kind="worked"
      height={142}
      description="The bits of X, of Z and of the square of their sum all change with the random factor. The quotient of X and Z stays 3."
      caption={`The input x = ${INPUT}, with all arithmetic modulo ${PRIME}. The device computes with the top three numbers. The point that they stand for never changes.`}
      controls={<Slider label="Random λ" value={lambda} least={1} most={PRIME - 1} onChange={setLambda} />}
      says={
        <>
          With <Formula>λ = {lambda}</Formula>, the square of X + Z is <Toned tone="second">{square}</Toned>.
          An attacker who knows only x cannot predict that.
        </>
      }
    >
      <WeightHeading />
      <WeighedBits name={`X = ${top}`} value={top} y={20} count={BITS} tone="second" />
      <WeighedBits name={`Z = ${lambda}`} value={lambda} y={48} count={BITS} tone="second" />
      <WeighedBits name={`(X + Z)² = ${square}`} value={square} y={76} count={BITS} tone="second" />
      <Path d="M2 108H318" tone="faint" />
      <WeighedBits name={`X / Z = ${quotient}`} value={quotient} y={118} count={BITS} tone="good" />
    </Figure>
  );
}
