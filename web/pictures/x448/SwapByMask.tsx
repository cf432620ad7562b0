import { type ReactNode, useState } from 'react';
import { BIT_OPTIONS, Choice, Figure, Path, Toned } from '../kit/index.ts';
import { WeighedBits, WeightHeading } from './weighed-bits.tsx';

const A = 0b11001010;
const B = 0b01010110;

export default function SwapByMask(): ReactNode {
  const [bit, setBit] = useState(1);
  const mask = -bit & 0xff;
  const change = (A ^ B) & mask;
  return (
    <Figure
      kind="worked"
      height={204}
      description="A conditional swap of two bytes. For a 1, the mask is all ones and the change has four ones. For a 0, both are all zeros."
      caption="A swap of two 8-bit words. The instructions are the same for both bits, but the weights of the mask and the change are not."
      controls={<Choice label="bit" value={bit} options={BIT_OPTIONS} onChange={setBit} />}
      says={
        <>
          The words {bit ? 'change places' : 'stay where they are'}. The mask and the change draw{' '}
          <Toned tone="second">{bit ? 'much' : 'little'} power</Toned>.
        </>
      }
    >
      <WeightHeading />
      <WeighedBits name="a" value={A} y={20} />
      <WeighedBits name="b" value={B} y={46} tone="good" />
      <Path d="M2 76H318M2 142H318" tone="faint" />
      <WeighedBits name="mask" value={mask} y={85} tone="second" />
      <WeighedBits name="change" value={change} y={111} tone="second" />
      <WeighedBits name="a ^ change" value={A ^ change} y={151} tone={bit ? 'good' : 'first'} />
      <WeighedBits name="b ^ change" value={B ^ change} y={177} tone={bit ? 'first' : 'good'} />
    </Figure>
  );
}
