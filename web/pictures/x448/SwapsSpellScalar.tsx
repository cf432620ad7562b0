import { type ReactNode, useState } from 'react';
import { Bar, Bits, bitsOf, BitSwitches, Figure, Label, Path, Toned } from '../kit/index.ts';

const BITS = 6;
const LEFT = 72;
const PITCH = 41;
const FLOOR = 56;

export default function SwapsSpellScalar(): ReactNode {
  const [scalar, setScalar] = useState(0b110100);
  const swaps = bitsOf(scalar ^ (scalar >> 1), BITS);
  return (
    <Figure
      height={120}
      description="Six swaps, each drawing much power or little. A swap that draws much power flips the bit, and one that draws little keeps it. That spells the scalar."
      caption="The attacker sees only the top row, and works downwards."
      controls={<BitSwitches label="Scalar" value={scalar} count={BITS} onChange={setScalar} />}
      says={
        <>
          The swaps read <Toned tone="second">{swaps.join('')}</Toned>. Start from 0, and flip at each real
          swap: <Toned tone="first">{bitsOf(scalar, BITS).join('')}</Toned>.
        </>
      }
    >
      <Label x={2} y={34} anchor="start" look="note">
        {'power of\nthe swap'}
      </Label>
      <Path d={`M${LEFT} ${FLOOR}h${BITS * PITCH - 2}`} thickness={1} />
      {swaps.map((swapped, step) => {
        const middle = LEFT + (step + 0.5) * PITCH - 1;
        const height = swapped ? 50 : 16;
        const tone = swapped ? 'second' : 'plain';
        return (
          <g key={step}>
            <Bar x={middle - 10} y={FLOOR - height} width={20} height={height} tone={tone} />
            <Label x={middle} y={74} look="note" tone={tone}>
              {swapped ? 'flip' : 'keep'}
            </Label>
          </g>
        );
      })}
      <Label x={2} y={104} anchor="start" look="note">
        scalar
      </Label>
      <Bits x={LEFT} y={92} value={scalar} count={BITS} pitch={PITCH} />
    </Figure>
  );
}
