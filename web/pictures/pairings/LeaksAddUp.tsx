import { type ReactNode, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { Arrow, type Block, Choice, Figure, Label, Row } from '../kit/index.ts';

const FIRST = ['1011', '0010', '1110', '0101'];
const FIXED = [FIRST, FIRST, FIRST, FIRST];
const REFRESHED = [
  FIRST,
  ['0110', '1001', '0011', '1100'],
  ['1101', '0111', '1000', '0001'],
  ['0000', '1110', '0101', '1011'],
];

const LEFT = 96;
const PITCH = 56;
const ROW = 28;

export default function LeaksAddUp(): ReactNode {
  const [isRefreshed, setRefreshed] = useState(false);
  const secrets = isRefreshed ? REFRESHED : FIXED;
  // The lowest bits leak first.
  const placeOf = (call: number): number => FIRST.length - 1 - call;
  const joined = FIRST.map((_, place) => itemAt(itemAt(secrets, placeOf(place)), place));
  return (
    <Figure
      kind="worked"
      height={188}
      description={`Four calls each leak another 4 bits of a 16-bit secret. Joined, they ${isRefreshed ? 'match none of the four secrets, as the secret changed between calls' : 'are the whole secret'}.`}
      caption="A secret of 16 bits, of which each call leaks the 4 that are filled."
      controls={
        <Choice
          label="Secret"
          value={isRefreshed}
          onChange={setRefreshed}
          options={[
            [false, 'Fixed'],
            [true, 'Refreshed'],
          ]}
        />
      }
      says={
        isRefreshed
          ? 'The pieces come from four different secrets. Joined, they match none of them.'
          : 'All four pieces come from the same secret. Joined, they are that secret.'
      }
    >
      <Label x={LEFT + 2 * PITCH} y={8} look="note">
        the secret in the device
      </Label>
      {secrets.map((pieces, call) => (
        <g key={call}>
          <Label x={1} y={32 + call * ROW} anchor="start">
            call {call + 1}
          </Label>
          <Row
            x={LEFT}
            y={20 + call * ROW}
            pitch={PITCH}
            look="code"
            blocks={pieces.map((text, place): Block =>
              place === placeOf(call) ? { text, tone: 'second', solid: true } : { text },
            )}
          />
          <Arrow
            from={[LEFT + (call + 0.5) * PITCH - 1, 134]}
            to={[LEFT + (call + 0.5) * PITCH - 1, 154]}
            tone="second"
          />
        </g>
      ))}
      <Label x={1} y={172} anchor="start" look="heading" tone="second">
        leaks, joined
      </Label>
      <Row
        x={LEFT}
        y={160}
        pitch={PITCH}
        look="code"
        blocks={joined.map((text) => ({ text, tone: 'second' }))}
      />
    </Figure>
  );
}
