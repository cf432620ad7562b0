import type { ReactNode } from 'react';
import { BASE_23, CURVE_23, multiply, pointsOf, spell } from '../../../lessons/worked/small-curve.ts';
import { Bits, Figure, Label } from '../kit/index.ts';

const KEY = 11;
const ORDER = pointsOf(CURVE_23).length + 1;
const BLINDS = [0, 1, 3, 4];
const BITS = 7;

export default function OneKeyManyScalars(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={136}
      description="The scalars 11, 36, 86 and 111 have quite different bits, but all give the same point, because they differ by multiples of 25."
      caption={`The key ${KEY}, on a small curve with n = ${ORDER} points. The bits change with r, and the output does not.`}
    >
      <Label x={0} y={9} anchor="start" look="note">
        k + r × n
      </Label>
      <Label x={184} y={9} look="note">
        its bits
      </Label>
      <Label x={319} y={9} anchor="end" look="note">
        output
      </Label>
      {BLINDS.map((blind, row) => {
        const scalar = KEY + blind * ORDER;
        const y = 35 + row * 28;
        return (
          <g key={blind}>
            <Label x={0} y={y} anchor="start">
              {KEY} + {blind} × {ORDER}
            </Label>
            <Bits x={108} y={y - 12} pitch={22} value={scalar} count={BITS} tone="second" />
            <Label x={319} y={y} anchor="end" tone="first">
              {spell(multiply(CURVE_23, scalar, BASE_23))}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
