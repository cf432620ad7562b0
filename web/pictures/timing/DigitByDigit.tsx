import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Dot, Figure, Label, type Point } from '../kit/index.ts';

const PIN = 27;
const CELL = 13;
const TOP = 24;

const tensOf = (pin: number): number => Math.floor(pin / 10);

const SEARCHES = [
  { left: 12, name: 'Without the time', cost: '10 × 10 = 100 tries', tries: upTo(100) },
  {
    left: 178,
    name: 'With the time',
    cost: '10 + 10 = 20 tries',
    tries: upTo(100).filter((pin) => pin % 10 === 0 || tensOf(pin) === tensOf(PIN)),
  },
];

export default function DigitByDigit(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={180}
      description="Two squares of all 100 two-digit PINs. Without the time, every one may have to be tried. With the time, one column finds the first digit, and one row finds the second."
      caption={`All PINs of two digits, with a row for each first digit. Ten tries down the side find the row. Ten along that row find the PIN, ${PIN}: the diamond.`}
    >
      {SEARCHES.map(({ left, name, cost, tries }) => (
        <g key={name}>
          <Label x={left + 5 * CELL} y={10} look="heading">
            {name}
          </Label>
          {upTo(100).map((pin) => {
            const at: Point = [left + CELL * ((pin % 10) + 0.5), TOP + CELL * (tensOf(pin) + 0.5)];
            if (pin === PIN) return <Dot key={pin} at={at} tone="second" shape="diamond" radius={5} />;
            return tries.includes(pin) ? (
              <Dot key={pin} at={at} shape="square" radius={4} />
            ) : (
              <Dot key={pin} at={at} tone="faint" radius={1} />
            );
          })}
          <Label x={left + 5 * CELL} y={169} tone="first">
            {cost}
          </Label>
        </g>
      ))}
    </Figure>
  );
}
