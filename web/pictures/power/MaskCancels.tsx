import { type ReactNode, useState } from 'react';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import { Figure, Formula, hex, Slider, Toned } from '../kit/index.ts';
import { ByteRow, Rule } from './byte-rows.tsx';

const A = 0xd4;
const B = 0xf1;

export default function MaskCancels(): ReactNode {
  const [mask, setMask] = useState(0x5c);
  const before = A ^ mask;
  const after = B ^ mask;
  return (
    <Figure
      kind="worked"
      height={98}
      description="A register holds one masked byte, and then another with the same mask. Both change with the mask, but the bits that flip between them are the same for every mask."
      caption={`The secrets are a = ${hex(A)} and b = ${hex(B)}. Move the mask, and watch the last row.`}
      controls={<Slider label="Mask m" value={mask} most={255} shown={hex(mask)} onChange={setMask} />}
      says={
        <>
          The register goes from {hex(before)} to {hex(after)}. For every mask, the same{' '}
          <Toned tone="second">{weightOfWord(before ^ after)} bits</Toned> flip: those of{' '}
          <Formula>a ^ b</Formula>.
        </>
      }
    >
      <ByteRow name="before: a ^ m" y={1} value={before} tone="first" />
      <ByteRow name="after: b ^ m" y={31} value={after} tone="first" />
      <Rule y={63} />
      <ByteRow name="bits that flip" y={71} value={before ^ after} tone="second" />
    </Figure>
  );
}
