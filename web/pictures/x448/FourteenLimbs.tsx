import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Figure, Label, Path, Row, type Tone } from '../kit/index.ts';

const LIMBS = 14;
const PITCH = 11;
const LEFT = 7;
const MIDDLE = LEFT + LIMBS * PITCH;

const words = (count: number, tone: Tone, solid = false): Block[] => upTo(count).map(() => ({ tone, solid }));

export default function FourteenLimbs(): ReactNode {
  return (
    <Figure
      height={154}
      description="Two numbers of 14 words each, and their product of 28 words. Beside those 56 words, the processor has only about 14 registers."
      caption="Each small box holds 32 bits. One multiplication involves four times as many words as the registers can hold."
    >
      <Label x={MIDDLE - 10} y={12} anchor="end">
        a number of 448 bits
      </Label>
      <Row x={MIDDLE} y={2} pitch={PITCH} height={20} blocks={words(LIMBS, 'first')} />
      <Label x={MIDDLE - 10} y={38} anchor="end">
        × another
      </Label>
      <Row x={MIDDLE} y={28} pitch={PITCH} height={20} blocks={words(LIMBS, 'first')} />
      <Path d={`M${LEFT} 56H313`} />
      <Row x={LEFT} y={64} pitch={PITCH} height={20} blocks={words(2 * LIMBS, 'second')} />
      <Label x={160} y={97}>
        their product, of 896 bits
      </Label>
      <Label x={MIDDLE - 10} y={140} anchor="end">
        all the registers
      </Label>
      <Row x={MIDDLE} y={130} pitch={PITCH} height={20} blocks={words(LIMBS, 'good', true)} />
    </Figure>
  );
}
