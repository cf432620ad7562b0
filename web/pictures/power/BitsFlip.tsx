import type { ReactNode } from 'react';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import { Brace, Figure, Label } from '../kit/index.ts';
import { ByteRow, Rule } from './byte-rows.tsx';

const BEFORE = 0x19;
/** The S-box's entry for it. */
const AFTER = 0xd4;

export default function BitsFlip(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={136}
      description="A register holds 19, and then the S-box output D4. Five of its eight bits differ between the two values, so five bits flip."
      caption={`The new value has ${weightOfWord(AFTER)} ones, but this chip does not count those.`}
    >
      <ByteRow name="r3 before" y={1} value={BEFORE} tone="first" />
      <ByteRow name="r3 after" y={31} value={AFTER} tone="first" />
      <Rule y={63} />
      <ByteRow name="bits that flip" y={71} value={BEFORE ^ AFTER} tone="second" />
      <Brace from={[294, 100]} to={[112, 100]} tone="second" />
      <Label x={203} y={123} look="heading" tone="second">
        {weightOfWord(BEFORE ^ AFTER)} flips show in the power
      </Label>
    </Figure>
  );
}
