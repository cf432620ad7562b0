import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { MODELS } from '../../../emulator/tracing/models.ts';
import { AxisUp, Band, Brace, Dot, Figure, Label, plotOf, Row, TraceLine } from '../kit/index.ts';

const { load, alu, branch } = MODELS.weight.bases;
const TURN = [
  { text: 'load', power: load },
  { text: 'add', power: alu },
  { text: 'jump', power: branch },
];
const WORK = upTo(3).flatMap(() => TURN);
const PITCH = 35;

const plot = plotOf({ left: 3, top: 24, width: 9 * PITCH, height: 64, across: [-0.5, 8.5], up: [2, 8] });

export default function LoopInATrace(): ReactNode {
  return (
    <Figure
      height={160}
      description="A loop of three instructions runs three times. Each instruction has its own height in the trace, so the same shape appears three times."
      caption="Three turns of a small loop make three equal shapes. To keep it simple, each instruction takes one cycle here."
    >
      <Band x={3 + 3 * PITCH} y={plot.top} width={3 * PITCH} height={plot.height} />
      <AxisUp plot={plot} name="power" />
      <Label x={318} y={9} anchor="end" look="note">
        time →
      </Label>
      <TraceLine plot={plot} values={WORK.map(({ power }) => power)} thickness={2} />
      {WORK.map(({ power }, cycle) => (
        <Dot key={cycle} at={plot.at(cycle, power)} radius={3} />
      ))}
      <Row x={4} y={94} pitch={PITCH} look="note" blocks={WORK.map(({ text }) => ({ text }))} />
      {upTo(3).map((turn) => {
        const left = 4 + 3 * PITCH * turn;
        return (
          <g key={turn}>
            <Brace from={[left + 3 * PITCH - 4, 124]} to={[left + 2, 124]} tone="first" />
            <Label x={left + 1.5 * PITCH} y={146} tone="first">
              turn {turn + 1}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
