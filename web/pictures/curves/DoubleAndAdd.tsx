import { type ReactNode, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { Arrow, bitsOf, BitSwitches, Box, Figure, Label, Toned, Wire } from '../kit/index.ts';

/** The bits after the leading 1. */
const BITS = 4;
const TOP = 22;
const PITCH = 44;
const DOUBLED_X = 76;
const ADDED_X = 208;
const BOX_WIDTH = 56;

function TurnRow({
  row,
  multiple,
  addedBefore,
}: {
  row: number;
  multiple: number;
  addedBefore: boolean;
}): ReactNode {
  const y = TOP + row * PITCH;
  const bit = multiple % 2;
  const middle = DOUBLED_X + BOX_WIDTH / 2;
  const from = addedBefore ? ADDED_X + BOX_WIDTH / 2 : middle;
  return (
    <>
      <Box x={12} y={y} width={24} height={24} look="code" tone={bit ? 'second' : 'plain'} solid={bit === 1}>
        {bit}
      </Box>
      <Wire
        points={[
          [from, y - 19],
          [from, y - 13],
          [middle, y - 13],
          [middle, y - 3],
        ]}
        tone="first"
        arrow
      />
      <Box x={DOUBLED_X} y={y} width={BOX_WIDTH} height={24} tone="first" solid={row === BITS && !bit}>
        {multiple - bit}P
      </Box>
      {bit === 1 && (
        <>
          <Arrow from={[DOUBLED_X + BOX_WIDTH + 4, y + 12]} to={[ADDED_X - 5, y + 12]} tone="second" />
          <Box x={ADDED_X} y={y} width={BOX_WIDTH} height={24} tone="second" solid={row === BITS}>
            {multiple}P
          </Box>
        </>
      )}
    </>
  );
}

export default function DoubleAndAdd(): ReactNode {
  const [rest, setRest] = useState(0b0110);
  const key = 2 ** BITS + rest;
  const bits = bitsOf(rest, BITS);
  const additions = bits.filter(Boolean).length;
  return (
    <Figure
      kind="worked"
      height={TOP + BITS * PITCH + 26}
      description={`A row for each bit of the key ${key}. The leading 1 gives P. Every later row doubles the point, and a row whose bit is 1 then adds P. The last point is ${key}P.`}
      caption="Double-and-add, from the top row down. Press a bit to change the key."
      controls={<BitSwitches label="Later bits" value={rest} count={BITS} onChange={setRest} />}
      says={
        <>
          The key 1{bits.join('')} is {key}. It takes <Toned tone="first">{BITS} doublings</Toned> and{' '}
          <Toned tone="second">
            {additions} {additions === 1 ? 'addition' : 'additions'}
          </Toned>{' '}
          to reach {key}P.
        </>
      }
    >
      <Label x={24} y={8} look="note">
        key bit
      </Label>
      <Label x={DOUBLED_X + BOX_WIDTH / 2} y={8} look="note" tone="first">
        always double
      </Label>
      <Label x={ADDED_X + BOX_WIDTH / 2} y={8} look="note" tone="second">
        for a 1, add P
      </Label>
      <Box x={12} y={TOP} width={24} height={24} look="code">
        1
      </Box>
      <Box x={DOUBLED_X} y={TOP} width={BOX_WIDTH} height={24}>
        P
      </Box>
      <Label x={DOUBLED_X + BOX_WIDTH + 8} y={TOP + 12} anchor="start" look="note">
        the start
      </Label>
      {bits.map((_, index) => (
        <TurnRow
          key={index}
          row={index + 1}
          multiple={key >> (BITS - 1 - index)}
          addedBefore={index > 0 && itemAt(bits, index - 1) === 1}
        />
      ))}
    </Figure>
  );
}
