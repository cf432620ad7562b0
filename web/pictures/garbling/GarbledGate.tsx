import { type ReactNode, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { colourOf, hashOf, labelOf, rowOf, TABLE } from '../../../lessons/worked/garbled-and.ts';
import {
  Arrow,
  BIT_OPTIONS,
  Box,
  Choice,
  Figure,
  Formula,
  hex,
  Label,
  Sign,
  Toned,
  Wire,
} from '../kit/index.ts';

const TABLE_TOP = 104;
const PITCH = 30;

const coloursOf = (row: number): string => row.toString(2).padStart(2, '0');

export default function GarbledGate(): ReactNode {
  const [x, setX] = useState(0);
  const [y, setY] = useState(0);
  const first = labelOf('x', x);
  const second = labelOf('y', y);
  const row = rowOf(first, second);
  const hash = hashOf(first, second);
  const result = itemAt(TABLE, row) ^ hash;
  const rowMiddle = TABLE_TOP + row * PITCH + 13;
  const held = [
    { name: 'the label for x', label: first, left: 1, tone: 'first' },
    { name: 'the label for y', label: second, left: 113, tone: 'second' },
  ] as const;
  return (
    <Figure
      kind="worked"
      height={226}
      description="The receiver holds one label for each of two bits. The labels' colours pick one of a table's four rows, of which row 00 is all zeros and is not sent. The hash of the two labels, XORed with that row, gives the label of the result."
      caption="One AND gate, as the receiver sees it. Row 00 is always zeros, so he supplies that row himself. Real labels have 128 bits."
      controls={
        <>
          <Choice label="The sender’s bit x" value={x} options={BIT_OPTIONS} onChange={setX} />
          <Choice label="The receiver’s bit y" value={y} options={BIT_OPTIONS} onChange={setY} />
        </>
      }
      says={
        <>
          The colours <Toned tone="first">{colourOf(first)}</Toned> and{' '}
          <Toned tone="second">{colourOf(second)}</Toned> pick row {coloursOf(row)}, and the hash opens it:{' '}
          <Toned tone="good">{hex(result, 4)}</Toned>. Nothing in this label shows that it means{' '}
          <Formula>
            {x} AND {y} = {x & y}
          </Formula>
          .
        </>
      }
    >
      {held.map(({ name, label, left, tone }) => (
        <g key={name}>
          <Label x={left + 48} y={8} look="note">
            {name}
          </Label>
          <Box x={left} y={20} width={96} tone={tone} look="code" note={`colour ${colourOf(label)}`}>
            {hex(label, 4)}
          </Box>
        </g>
      ))}
      <Arrow from={[214, 42]} to={[238, 42]} />
      <Label x={280} y={8} look="note">
        both, hashed
      </Label>
      <Box x={243} y={28} width={74} look="code">
        {hex(hash, 4)}
      </Box>
      <Wire
        points={[
          [49, 66],
          [49, 76],
          [161, 76],
          [161, 66],
        ]}
      />
      <Wire
        points={[
          [49, 76],
          [8, 76],
          [8, rowMiddle],
          [22, rowMiddle],
        ]}
        arrow
      />
      <Label x={100} y={93} look="note">
        the gate’s table
      </Label>
      {TABLE.map((hidden, index) => {
        const top = TABLE_TOP + index * PITCH;
        const isOpen = index === row;
        const isShown = isOpen || index > 0;
        const tone = isOpen ? 'good' : 'faint';
        return (
          <g key={index}>
            <Label x={38} y={top + 13} look="code" tone={tone}>
              {coloursOf(index)}
            </Label>
            <Box x={54} y={top} width={92} height={26} tone={tone} look={isShown ? 'code' : 'note'}>
              {isShown ? hex(hidden, 4) : 'not sent'}
            </Box>
            {isShown && (
              <Sign
                at={[67, top + 12]}
                name={isOpen ? 'unlocked' : 'locked'}
                tone={isOpen ? 'good' : 'plain'}
              />
            )}
          </g>
        );
      })}
      <Wire
        points={[
          [280, 58],
          [280, 76],
          [194, 76],
          [194, rowMiddle - 14],
        ]}
        arrow
      />
      <Arrow from={[149, rowMiddle]} to={[180, rowMiddle]} tone="good" />
      <Sign at={[194, rowMiddle]} name="xor" tone="good" />
      <Arrow from={[207, rowMiddle]} to={[238, rowMiddle]} tone="good" />
      <Label x={280} y={rowMiddle - 24} look="note">
        the result
      </Label>
      <Box x={243} y={rowMiddle - 13} width={74} height={26} tone="good" solid look="code">
        {hex(result, 4)}
      </Box>
    </Figure>
  );
}
