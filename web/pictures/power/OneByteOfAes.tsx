import type { ReactNode } from 'react';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import { Arrow, Brace, Figure, Label } from '../kit/index.ts';
import { ByteRow, Rule } from './byte-rows.tsx';

const INPUT = 0x32;
const KEY = 0x2b;
/** The S-box's entry for their XOR. */
const OUTPUT = 0xd4;

export default function OneByteOfAes(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={200}
      description="The known input byte 32 is XORed with the secret key byte 2B, which gives 19. The S-box turns 19 into D4. D4 has four ones, and they show in the power."
      caption="One byte at the start of AES. The other 15 bytes of the key play no part in it."
    >
      <ByteRow name="input (known)" y={1} value={INPUT} tone="plain" />
      <ByteRow name="key (secret)" y={31} value={KEY} tone="second" />
      <Rule y={63} />
      <ByteRow name="their XOR" y={71} value={INPUT ^ KEY} tone="first" />
      <Arrow from={[146, 100]} to={[146, 127]} />
      <Label x={158} y={113} anchor="start" look="note">
        look it up in the S-box
      </Label>
      <ByteRow name="S-box output" y={132} value={OUTPUT} tone="first" />
      <Brace from={[294, 161]} to={[112, 161]} tone="first" />
      <Label x={203} y={184} look="heading" tone="first">
        {weightOfWord(OUTPUT)} ones show in the power
      </Label>
    </Figure>
  );
}
