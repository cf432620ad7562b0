import { type ReactNode, useState } from 'react';
import { AxisAcross, Box, Figure, Formula, Label, plotOf, Row, Slider, Toned, Wire } from '../kit/index.ts';

const PRIME = 37;
const SECRET = 22;

const plot = plotOf({ left: 8, top: 22, width: 304, height: 36, across: [0, 60], up: [0, 1] });

export default function SumReachesP(): ReactNode {
  const [chosen, setChosen] = useState(20);
  const sum = SECRET + chosen;
  const subtracts = sum >= PRIME;
  return (
    <Figure
      kind="worked"
      height={136}
      description={`On a number line, the secret 22 and the chosen ${chosen} reach ${sum}, which is ${subtracts ? 'not ' : ''}below the prime 37. So the device ${subtracts ? 'subtracts' : 'does not subtract'}.`}
      caption="A sum modulo 37. Find the least b that makes the trace longer."
      controls={<Slider label="Your b" value={chosen} least={4} most={PRIME - 1} onChange={setChosen} />}
      says={
        <>
          The trace is {subtracts ? 'long' : 'short'}. So you learn that <Toned tone="second">a</Toned> is{' '}
          {subtracts ? 'at least' : 'less than'}{' '}
          <Formula>
            37 − <Toned tone="first">{chosen}</Toned> = {PRIME - chosen}
          </Formula>
          .
        </>
      }
    >
      <Box x={plot.x(0)} y={26} width={plot.x(SECRET) - plot.x(0)} tone="second">
        secret a
      </Box>
      <Box x={plot.x(SECRET)} y={26} width={plot.x(sum) - plot.x(SECRET)} tone="first" />
      <Label x={plot.x(SECRET + 2)} y={40}>
        b
      </Label>
      <Wire points={[plot.at(PRIME, 0), [plot.x(PRIME), 19]]} thickness={2.5} />
      <Label x={plot.x(PRIME)} y={9} look="heading">
        p = {PRIME}
      </Label>
      <AxisAcross plot={plot} name="a + b" ticks={[0, 10, 20, 30, 40, 50]} />
      <Label x={plot.left} y={120} anchor="start" look="note">
        trace
      </Label>
      <Row
        x={50}
        y={106}
        pitch={88}
        height={28}
        blocks={[
          { text: 'add' },
          { text: 'compare' },
          subtracts
            ? { text: 'subtract p', tone: 'second', solid: true }
            : { text: 'skipped', tone: 'faint' },
        ]}
      />
    </Figure>
  );
}
