import type { ReactNode } from 'react';
import { countOf } from '../../../common/format.ts';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import { Bits, Figure, Label, Path } from '../kit/index.ts';

const KEY = 0b0101;
const TRIES = [
  { input: 0b0000, finding: 'to compare\nwith' },
  { input: 0b0001, finding: 'power falls:\nkey bit is 1' },
  { input: 0b0010, finding: 'power rises:\nkey bit is 0' },
];
const BITS = { count: 4, pitch: 20 };

export default function FlipOneBit(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={156}
      description="The key 0101 is XORed with three inputs. The input 0000 gives two ones. The input 0001 gives one, so that key bit is 1. The input 0010 gives three, so that key bit is 0."
      caption="Each 1 in the input flips one bit of the key."
    >
      <Label x={1} y={13} anchor="start">
        input
      </Label>
      <Label x={1} y={41} anchor="start">
        key
      </Label>
      <Label x={1} y={79} anchor="start">
        XOR
      </Label>
      {TRIES.map(({ input, finding }, index) => {
        const x = 46 + 97 * index;
        return (
          <g key={input}>
            <Bits {...BITS} x={x} y={1} value={input} tone="plain" />
            <Bits {...BITS} x={x} y={29} value={KEY} tone="second" />
            <Path d={`M${x} 60h78`} />
            <Bits {...BITS} x={x} y={67} value={input ^ KEY} />
            <Label x={x + 39} y={106} look="heading" tone="first">
              {countOf(weightOfWord(input ^ KEY), 'one')}
            </Label>
            <Label x={x + 39} y={134} look="note">
              {finding}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
