import { type ReactNode, useState } from 'react';
import { BIT_OPTIONS, Choice, Figure, Path, Toned } from '../kit/index.ts';
import { WeighedBits, WeightHeading } from './weighed-bits.tsx';

const FIRST = 0b01010101;

export default function HalfAndHalf(): ReactNode {
  const [bit, setBit] = useState(1);
  const second = FIRST << bit;
  return (
    <Figure
      kind="worked"
      height={114}
      description="Two masks of weight 4. For a 0 they are the same, and their swaps cancel. For a 1 they are opposites, and together they swap all eight bits."
      caption="With 8-bit words. The device holds only the two masks. It never computes their joint effect as one value."
      controls={<Choice label="bit" value={bit} options={BIT_OPTIONS} onChange={setBit} />}
      says={
        <>
          {bit ? 'The second swap moves the other half.' : 'The second swap undoes the first.'} Both masks{' '}
          <Toned tone="first">weigh 4</Toned>.
        </>
      }
    >
      <WeightHeading />
      <WeighedBits name="first mask" value={FIRST} y={20} />
      <WeighedBits name="second mask" value={second} y={48} />
      <Path d="M2 80H318" tone="faint" />
      <WeighedBits name="joint effect" value={FIRST ^ second} y={90} tone="plain" />
    </Figure>
  );
}
