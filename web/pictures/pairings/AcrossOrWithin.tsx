import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Choice, Figure, Label, Row } from '../kit/index.ts';

/** The first share of WalkingShares, call by call. */
const SHARES = [17, 75, 6, 51];
const LINES = ['1', '2', '3', '4', '…', '70'];
const LEFT = 50;
const PITCH = 45;

export default function AcrossOrWithin(): ReactNode {
  const [isWithin, setWithin] = useState(true);
  return (
    <Figure
      height={160}
      description="A table with a row for each call and a column for each line of Miller's loop. A column holds a different share in every call. A row holds the same share 70 times."
      caption="Each box shows the share that is put into one line. CPA uses the filled boxes."
      controls={
        <Choice
          label="CPA on"
          value={isWithin}
          onChange={setWithin}
          options={[
            [false, 'Many calls'],
            [true, 'One call'],
          ]}
        />
      }
      says={
        isWithin
          ? 'No refresh comes between the lines of one call. All 70 leaks are about one share, and they add up.'
          : 'A refresh comes between any two calls. Each leak is about another share, so nothing adds up.'
      }
    >
      <Label x={LEFT + 3 * PITCH} y={8} look="note">
        line of Miller’s loop
      </Label>
      {LINES.map((line, column) => (
        <Label key={line} x={LEFT + (column + 0.5) * PITCH - 1} y={26} look="note">
          {line}
        </Label>
      ))}
      {SHARES.map((share, call) => (
        <g key={share}>
          <Label x={1} y={51 + call * 31} anchor="start">
            call {call + 1}
          </Label>
          <Row
            x={LEFT}
            y={38 + call * 31}
            pitch={PITCH}
            height={26}
            blocks={upTo(LINES.length).map((column): Block =>
              (isWithin ? call : column) === 0
                ? { text: share, tone: 'second', solid: true }
                : { text: share },
            )}
          />
        </g>
      ))}
    </Figure>
  );
}
