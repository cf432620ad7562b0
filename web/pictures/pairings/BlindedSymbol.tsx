import { type ReactNode, useState } from 'react';
import { CURVE_17, rightSide } from '../../../lessons/worked/sampling.ts';
import { Figure, Slider } from '../kit/index.ts';
import { JacobiRow, swapsFor } from './jacobi-row.tsx';

export default function BlindedSymbol(): ReactNode {
  const [blind, setBlind] = useState(5);
  const askedFor = (x: number): number => (blind ** 2 * rightSide(x)) % CURVE_17.p;
  return (
    <Figure
      kind="worked"
      height={108}
      description={`The operations of two blinded Jacobi symbols, for x = 4 and x = 5, with r = ${blind}. They change whenever r does.`}
      caption="The same two values of x, blinded. Over all r, both give the same eight rows."
      controls={<Slider label="Random r" value={blind} least={1} most={8} onChange={setBlind} />}
      says={`With r = ${blind}, the count of swaps is ${swapsFor(askedFor(4))} for x = 4, and ${swapsFor(askedFor(5))} for x = 5. Both answers are still “a square”.`}
    >
      {[4, 5].map((x, row) => (
        <JacobiRow
          key={x}
          y={row * 58}
          number={askedFor(x)}
          title={`x = ${x}: ${blind}² × ${rightSide(x)} is ${askedFor(x)}, modulo 17`}
        />
      ))}
    </Figure>
  );
}
