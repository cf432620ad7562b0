import type { ReactNode } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { labelOf, resultLabelOf, ROWS, TABLE } from '../../../lessons/worked/garbled-and.ts';
import { Arrow, Box, Figure, hex, Label } from '../kit/index.ts';

const PITCH = 68;
const TOP = 40;

export default function MakingATable(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={156}
      description="The sender's view of an AND gate. Each of four rows has a label for x, a label for y and the label of their AND. The table holds that last label, hidden by the hash of the other two."
      caption="The sender’s view of x AND y, with 16-bit labels. A filled label means 1. The receiver gets only the grey boxes."
    >
      {['label\nfor x', 'label\nfor y', 'label for\nx AND y'].map((name, column) => (
        <Label key={name} x={32 + column * PITCH} y={18} look="note">
          {name}
        </Label>
      ))}
      <Label x={260} y={18} look="note">
        {'XORed with\nthe hash'}
      </Label>
      <Label x={306} y={26} look="note">
        row
      </Label>
      {ROWS.map(({ x, y, result }, row) => {
        const top = TOP + 29 * row;
        const cells = [
          { bit: x, label: labelOf('x', x), tone: 'first' },
          { bit: y, label: labelOf('y', y), tone: 'second' },
          { bit: result, label: resultLabelOf(result), tone: 'good' },
        ] as const;
        return (
          <g key={row}>
            {cells.map(({ bit, label, tone }, column) => (
              <Box
                key={tone}
                x={1 + column * PITCH}
                y={top}
                width={62}
                height={25}
                look="code"
                tone={tone}
                solid={bit === 1}
              >
                {hex(label, 4)}
              </Box>
            ))}
            <Arrow from={[204, top + 12]} to={[225, top + 12]} />
            <Box x={231} y={top} width={58} height={25} look="code">
              {hex(itemAt(TABLE, row), 4)}
            </Box>
            <Label x={306} y={top + 12} look="code" tone="plain">
              {row.toString(2).padStart(2, '0')}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
