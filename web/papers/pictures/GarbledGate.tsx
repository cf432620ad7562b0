import type { ReactNode } from 'react';
import { Arrow, Box, Label, Picture } from './parts.tsx';

const ROWS = ['locked', 'locked', 'opens', 'locked'];

export function GarbledGate(): ReactNode {
  return (
    <Picture
      width={584}
      height={214}
      description="The sender gives one label, and a one-time memory gives one of its two. Together they open one of a table's four rows, which holds the label of the result."
      caption="One AND gate. A probe sees every label that the device holds, and none says whether it stands for 0 or 1. Real labels have 128 bits."
    >
      <Label x={2} y={12} anchor="start" look="heading">
        The sender’s secret bit
      </Label>
      <Box x={102} y={30} width={92} tone="first">
        c41e
      </Box>
      <Label x={2} y={118} anchor="start" look="heading">
        A one-time memory
      </Label>
      <Box x={2} y={136} width={92} tone="faint">
        never given
      </Box>
      <Box x={102} y={136} width={92} tone="second">
        07b9
      </Box>
      <Label x={2} y={186} anchor="start" look="note">
        The receiver’s bit picks one label.
      </Label>
      <Arrow from={[198, 46]} to={[262, 114]} />
      <Arrow from={[198, 152]} to={[262, 126]} />
      <Label x={326} y={12} look="heading">
        The gate’s table
      </Label>
      {ROWS.map((row, index) => (
        <Box key={index} x={266} y={30 + index * 37} width={120} tone={row === 'opens' ? 'good' : 'faint'}>
          {row}
        </Box>
      ))}
      <Arrow from={[390, 120]} to={[456, 120]} />
      <Label x={506} y={86} look="heading">
        The result
      </Label>
      <Box x={460} y={104} width={92} tone="good">
        e35a
      </Box>
      <Label x={506} y={154} look="note">
        Is it 0, or 1?
      </Label>
    </Picture>
  );
}
