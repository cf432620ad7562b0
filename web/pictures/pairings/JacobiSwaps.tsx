import type { ReactNode } from 'react';
import { rightSide } from '../../../lessons/worked/sampling.ts';
import { Figure } from '../kit/index.ts';
import { JacobiRow } from './jacobi-row.tsx';

export default function JacobiSwaps(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={108}
      description="The halvings, swaps and subtractions of two Jacobi symbols modulo 17. For x = 4 there are two swaps, and for x = 5 there is one."
      caption="Two symbols modulo 17, in order of time. ½ is a halving, and − a subtraction."
    >
      {[4, 5].map((x, row) => (
        <JacobiRow
          key={x}
          y={row * 58}
          number={rightSide(x)}
          title={`x = ${x}: is ${rightSide(x)} a square?`}
        />
      ))}
    </Figure>
  );
}
