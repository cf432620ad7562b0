import type { ReactNode } from 'react';
import { Figure, Label } from '../kit/index.ts';
import { CycleOfPoints } from './cycle-of-points.tsx';

export default function OddMultiplesAreZero(): ReactNode {
  return (
    <Figure
      height={144}
      description="Four points on a circle: infinity, P, 2P and 3P. The odd multiples, P and 3P, have X plus Z equal to zero."
      caption="The point with x = −1 has only four multiples, and 0 is the point at infinity. The ladder always holds two neighbours: one odd and one even."
    >
      <CycleOfPoints
        centre={[160, 72]}
        radius={57}
        order={4}
        lookOf={(multiple) => (multiple % 2 ? { tone: 'second', solid: true } : { tone: 'first' })}
      />
      {[42, 278].map((x) => (
        <Label key={x} x={x} y={72} tone="second">
          {'x = −1\nX + Z = 0'}
        </Label>
      ))}
    </Figure>
  );
}
