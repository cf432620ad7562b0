import type { ReactNode } from 'react';
import { sumOf, upTo } from '../../../common/arrays.ts';
import { AxisAcross, Bar, bitsOf, Figure, Label, plotOf } from '../kit/index.ts';

const WEIGHTS = upTo(9);
const COUNTS = WEIGHTS.map((weight) => upTo(256).filter((byte) => sumOf(bitsOf(byte)) === weight).length);

const plot = plotOf({ left: 2, top: 20, width: 316, height: 64, across: [-0.5, 8.5], up: [0, 70] });

export default function NineWeights(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={124}
      description="The 256 bytes in nine piles by their weight, of 1, 8, 28, 56, 70, 56, 28, 8 and 1 bytes."
      caption="The weight tells you the pile, and you guess one byte of it. That is right for 9 of the 256 bytes."
    >
      <Label x={1} y={17} anchor="start" look="note">
        {'bytes in\nthe pile'}
      </Label>
      {COUNTS.map((count, weight) => (
        <g key={weight}>
          <Bar x={plot.x(weight) - 13} y={plot.y(count)} width={26} height={plot.bottom - plot.y(count)} />
          <Label x={plot.x(weight)} y={plot.y(count) - 10}>
            {count}
          </Label>
        </g>
      ))}
      <AxisAcross plot={plot} name="weight (bits that are 1)" ticks={WEIGHTS} />
    </Figure>
  );
}
