import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { countOf } from '../../../common/format.ts';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import {
  AxisAcross,
  AxisUp,
  Bar,
  Bits,
  Dot,
  Figure,
  hex,
  Label,
  plotOf,
  Sign,
  Slider,
  Toned,
  Wire,
} from '../kit/index.ts';

const plot = plotOf({ left: 30, top: 140, width: 288, height: 92, across: [-0.5, 8.5], up: [0, 105] });
const BITS_LEFT = 120;

export default function MaskHides(): ReactNode {
  const [secret, setSecret] = useState(0xf7);
  const [mask, setMask] = useState(0x5c);
  const ones = weightOfWord(secret ^ mask);
  const weights = upTo(256).map((each) => weightOfWord(secret ^ each));
  const rows = [
    { name: 'secret', value: secret, y: 1, tone: 'second' },
    { name: 'random mask', value: mask, y: 31, tone: 'good' },
    { name: 'the chip holds', value: secret ^ mask, y: 71, tone: 'first' },
  ] as const;
  const bare = plot.x(weightOfWord(secret));
  const isHeavy = weightOfWord(secret) > 4;
  return (
    <Figure
      kind="worked"
      height={274}
      description="A secret byte is XORed with a mask. A bar chart counts, over all 256 masks, how many ones the result has. The chart is the same bell shape for every secret."
      caption="The bars count all 256 masks. Move the secret: with no mask the power would follow it, but the bars stay as they are."
      controls={
        <>
          <Slider label="Secret" value={secret} most={255} shown={hex(secret)} onChange={setSecret} />
          <Slider label="Mask" value={mask} most={255} shown={hex(mask)} onChange={setMask} />
        </>
      }
      says={
        <>
          The secret has <Toned tone="second">{countOf(weightOfWord(secret), 'one')}</Toned>. With this mask,
          the power shows <Toned tone="first">{ones}</Toned>. Any other secret would show {ones} just as
          often.
        </>
      }
    >
      {rows.map(({ name, value, y, tone }) => (
        <g key={name}>
          <Label x={1} y={y + 12} anchor="start">
            {name}
          </Label>
          <Bits x={BITS_LEFT} y={y} pitch={25} value={value} tone={tone} />
        </g>
      ))}
      <Sign at={[BITS_LEFT - 16, 43]} name="xor" />
      <Wire
        points={[
          [BITS_LEFT - 26, 63],
          [318, 63],
        ]}
      />
      <AxisUp plot={plot} name="how many masks" ticks={[0, 40, 80]} />
      {upTo(9).map((weight) => {
        const count = weights.filter((each) => each === weight).length;
        const top = plot.y(count);
        return (
          <g key={weight}>
            <Bar
              x={plot.x(weight) - 12}
              y={top}
              width={24}
              height={plot.bottom - top}
              tone={weight === ones ? 'first' : 'faint'}
            />
            {weight === ones && (
              <Label x={plot.x(weight)} y={top - 10} look="heading" tone="first" halo>
                now
              </Label>
            )}
          </g>
        );
      })}
      <AxisAcross plot={plot} name="ones in what the chip holds" ticks={upTo(9)} />
      <Dot at={[bare, plot.top + 2]} tone="second" shape="diamond" />
      <Label
        x={bare + (isHeavy ? -10 : 10)}
        y={plot.top + 1}
        anchor={isHeavy ? 'end' : 'start'}
        look="note"
        tone="second"
      >
        with no mask
      </Label>
    </Figure>
  );
}
