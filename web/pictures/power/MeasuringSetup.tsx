import { type ReactNode, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import {
  Arrow,
  AxisAcross,
  AxisUp,
  Band,
  Chip,
  Dot,
  Figure,
  Formula,
  Label,
  Path,
  plotOf,
  Slider,
  Toned,
  TraceLine,
  Wire,
} from '../kit/index.ts';

const OHMS = 10;

const CYCLES = [
  { work: 'waits', milliamps: 2 },
  { work: 'loads', milliamps: 10 },
  { work: 'loads', milliamps: 9 },
  { work: 'adds', milliamps: 5 },
  { work: 'multiplies', milliamps: 14 },
  { work: 'adds', milliamps: 6 },
  { work: 'stores', milliamps: 11 },
  { work: 'waits', milliamps: 2 },
];

const plot = plotOf({ left: 38, top: 31, width: 272, height: 70, across: [-0.5, 7.5], up: [0, 150] });
const SUPPLY = 196;
const GROUND = 244;

export default function MeasuringSetup(): ReactNode {
  const [cycle, setCycle] = useState(5);
  const { work, milliamps } = itemAt(CYCLES, cycle - 1);
  const samples = CYCLES.slice(0, cycle).map((each) => each.milliamps * OHMS);
  const current = { tone: 'second', thickness: 1 + milliamps / 4 } as const;
  return (
    <Figure
      height={264}
      description="A battery feeds a chip through a small resistor. Two probes across the resistor lead to an oscilloscope, which draws one point for each clock cycle. Harder work gives a higher point."
      caption="How power is measured on a real bench, with made-up currents. In this lab the chip is emulated, and a model gives each sample."
      controls={
        <Slider label="Clock cycle" value={cycle} least={1} most={CYCLES.length} onChange={setCycle} />
      }
      says={
        <>
          The chip {work}, and draws <Toned tone="second">{milliamps} mA</Toned>. Across{' '}
          <Formula>{OHMS} Ω</Formula> that makes <Toned tone="first">{milliamps * OHMS} mV</Toned>, which the
          oscilloscope stores as sample {cycle}.
        </>
      }
    >
      <Path d="M9 1H311q8 0 8 8V137q0 8 -8 8H9q-8 0 -8 -8V9q0 -8 8 -8" />
      <Label x={310} y={15} anchor="end" look="heading">
        Oscilloscope
      </Label>
      <Band x={plot.x(cycle - 1) - 12} y={plot.top - 3} width={24} height={plot.height + 3} tone="first" />
      <AxisUp plot={plot} name="voltage (mV)" ticks={[0, 50, 100, 150]} />
      <AxisAcross
        plot={plot}
        name="time (clock cycles)"
        ticks={CYCLES.map((_, index) => [index, String(index + 1)])}
      />
      <TraceLine plot={plot} values={samples} thickness={2} />
      {samples.map((sample, index) => (
        <Dot key={index} at={plot.at(index, sample)} radius={index === cycle - 1 ? 5 : 2.5} />
      ))}

      <Path d={`M20 215V${SUPPLY}H84l4 -7l8 14l8 -14l8 14l8 -14l8 14l4 -7H222`} {...current} />
      <Path d={`M222 ${GROUND}H20V225`} {...current} />
      <Path d="M6 215H34M13 225H27" thickness={3} />
      <Label x={108} y={218} look="note">
        resistor
      </Label>
      <Label x={40} y={229} anchor="start" look="note">
        supply
      </Label>
      {[70, 146].map((x) => (
        <g key={x}>
          <Wire
            points={[
              [x, 145],
              [x, SUPPLY],
            ]}
            tone="first"
          />
          <Dot at={[x, SUPPLY]} radius={3.5} />
        </g>
      ))}
      <Label x={63} y={168} anchor="end" look="note">
        probes
      </Label>
      <Label x={108} y={168} look="heading" tone="first">
        {milliamps * OHMS} mV
      </Label>
      <Label x={186} y={168} look="heading" tone="second">
        {milliamps} mA
      </Label>
      <Arrow from={[168, 183]} to={[204, 183]} tone="second" />
      <Chip x={226} y={184} width={86} height={72} note={work}>
        Chip
      </Chip>
    </Figure>
  );
}
