import type { ReactNode } from 'react';
import { labelOf, resultLabelOf, ROWS } from '../../../lessons/worked/garbled-and.ts';
import { Arrow, Box, Figure, hex, Label } from '../kit/index.ts';

export default function OddResultOut(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={138}
      description="All four pairs of labels are tried on one table. Three pairs give the same result. The pair that gives another result must mean 1 and 1."
      caption="One table, opened with all four pairs of labels. The one result that differs shows which labels mean 1."
    >
      <Label x={61} y={8} look="note">
        pair of labels
      </Label>
      <Label x={187} y={8} look="note">
        result
      </Label>
      {ROWS.map(({ x, y, result }, row) => {
        const top = 22 + 29 * row;
        const tone = result ? 'second' : 'plain';
        return (
          <g key={row}>
            {[labelOf('x', x), labelOf('y', y)].map((label, column) => (
              <Box key={column} x={1 + 62 * column} y={top} width={58} height={25} look="code" tone={tone}>
                {hex(label, 4)}
              </Box>
            ))}
            <Arrow from={[127, top + 12]} to={[152, top + 12]} tone={tone} />
            <Box x={158} y={top} width={58} height={25} look="code" tone={tone} solid={result === 1}>
              {hex(resultLabelOf(result), 4)}
            </Box>
            <Label x={226} y={top + 12} anchor="start" tone={tone}>
              {result ? '1 AND 1' : 'the same'}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
