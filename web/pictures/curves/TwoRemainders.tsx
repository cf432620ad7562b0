import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Box, Figure, Label, Slider, Toned } from '../kit/index.ts';

const LEFT = 52;
const TOP = 42;
const WIDE = 38;
const HIGH = 32;

export default function TwoRemainders(): ReactNode {
  const [key, setKey] = useState(17);
  return (
    <Figure
      kind="worked"
      height={TOP + 3 * HIGH}
      description="The numbers 0 to 20 in a grid. The remainder modulo 7 gives a number’s column, and the remainder modulo 3 its row. Every cell holds exactly one number."
      caption="Each pair of remainders belongs to exactly one of the numbers from 0 to 20."
      controls={<Slider label="The number" value={key} most={20} onChange={setKey} />}
      says={
        <>
          Only <Toned tone="second">{key}</Toned> leaves {key % 7} modulo 7 and also {key % 3} modulo 3.
        </>
      }
    >
      <Label x={LEFT + 3.5 * WIDE} y={9} look="note">
        modulo 7
      </Label>
      <Label x={10} y={TOP + 1.5 * HIGH} look="note" turned>
        modulo 3
      </Label>
      {upTo(7).map((column) => (
        <Label
          key={column}
          x={LEFT + (column + 0.5) * WIDE - 1}
          y={29}
          look={column === key % 7 ? 'heading' : 'note'}
        >
          {column}
        </Label>
      ))}
      {upTo(3).map((row) => (
        <Label key={row} x={37} y={TOP + (row + 0.5) * HIGH - 1} look={row === key % 3 ? 'heading' : 'note'}>
          {row}
        </Label>
      ))}
      {upTo(21).map((number) => (
        <Box
          key={number}
          x={LEFT + (number % 7) * WIDE}
          y={TOP + (number % 3) * HIGH}
          width={WIDE - 3}
          height={HIGH - 3}
          tone={number % 7 === key % 7 || number % 3 === key % 3 ? 'second' : 'plain'}
          solid={number === key}
        >
          {number}
        </Box>
      ))}
    </Figure>
  );
}
