import { type ReactNode, useState } from 'react';
import { sumOf, upTo } from '../../../common/arrays.ts';
import { countOf } from '../../../common/format.ts';
import { MODELS } from '../../../emulator/tracing/models.ts';
import {
  Bits,
  bitsOf,
  BitSwitches,
  type Block,
  Box,
  Brace,
  Figure,
  Formula,
  hex,
  Label,
  Path,
  Row,
  Slider,
  Toned,
  Wire,
} from '../kit/index.ts';

const BASE = MODELS.weight.bases.load;

const BUS_LEFT = 90;
const WIRE_PITCH = 28;
const UNIT = 21;
const BAR_TOP = 166;

const ADDED: Block = { text: '+', tone: 'second', solid: true };

const wireAt = (index: number): number => BUS_LEFT + (index + 0.5) * WIRE_PITCH - 1;

export default function BitsOnABus(): ReactNode {
  const [byte, setByte] = useState(0xb4);
  const bits = bitsOf(byte);
  const ones = sumOf(bits);
  const baseEnd = 2 + BASE * UNIT;
  return (
    <Figure
      kind="worked"
      height={246}
      description={`The byte ${hex(byte)} crosses eight wires. Each wire that carries a 1 adds one block to a bar, after the ${BASE} blocks that any load draws. The bar's length is the sample.`}
      caption="The lab’s simplest model of a load, before any noise. Flip a bit, and see what the sample can tell."
      controls={
        <>
          <BitSwitches label="Bits" value={byte} onChange={setByte} />
          <Slider label="Byte" value={byte} most={255} shown={hex(byte)} onChange={setByte} />
        </>
      }
      says={
        <>
          The byte {hex(byte)} has <Toned tone="second">{countOf(ones, 'one')}</Toned>, so the sample is{' '}
          <Formula>
            {BASE} + {ones} = <Toned tone="first">{BASE + ones}</Toned>
          </Formula>
          . A sample tells how many bits are 1, but not which.
        </>
      }
    >
      <Box x={BUS_LEFT - 4} y={1} width={8 * WIRE_PITCH + 6}>
        Memory
      </Box>
      {bits.map((bit, index) => (
        <Wire
          key={index}
          points={[
            [wireAt(index), 31],
            [wireAt(index), 76],
          ]}
          tone={bit ? 'second' : 'plain'}
          thickness={bit ? 4 : 1}
        />
      ))}
      <Label x={BUS_LEFT - 12} y={52} anchor="end" look="note">
        {'the bus:\n8 wires'}
      </Label>
      <Bits x={BUS_LEFT} y={76} pitch={WIRE_PITCH} height={26} value={byte} tone="second" />
      <Label x={BUS_LEFT - 12} y={89} anchor="end" look="note">
        a register
      </Label>
      {bits.map((bit, index) => {
        const block = baseEnd + (sumOf(bits.slice(0, index)) + 0.5) * UNIT - 1;
        const d = `M${wireAt(index)} 106C${wireAt(index)} 138 ${block} 130 ${block} ${BAR_TOP - 4}`;
        return bit === 1 && <Path key={index} d={d} tone="second" dashed thickness={1.25} />;
      })}
      <Row x={2} y={BAR_TOP} pitch={UNIT} blocks={upTo(BASE).map(() => ({}))} />
      <Row
        x={baseEnd}
        y={BAR_TOP}
        pitch={UNIT}
        blocks={upTo(8).map((index) => (index < ones ? ADDED : { tone: 'faint' }))}
      />
      <Brace from={[2, BAR_TOP - 4]} to={[baseEnd - 2, BAR_TOP - 4]} />
      <Label x={baseEnd / 2} y={BAR_TOP - 23} look="note">
        any load: {BASE}
      </Label>
      <Brace from={[(BASE + ones) * UNIT, BAR_TOP + 28]} to={[2, BAR_TOP + 28]} tone="first" />
      <Label x={((BASE + ones) * UNIT) / 2} y={BAR_TOP + 51} look="large" tone="first">
        {BASE + ones}
      </Label>
      <Label x={((BASE + ones) * UNIT) / 2} y={BAR_TOP + 71} look="note">
        the sample
      </Label>
    </Figure>
  );
}
