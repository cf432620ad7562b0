// A point's way through a call: on P-256 until a fault, and on a weak curve after it.
import type { ReactNode } from 'react';
import { Band, Label, Sign, Wire } from '../kit/index.ts';

export const TRUE_Y = 48;
export const WEAK_Y = 92;

/** The point's line starts at the left, drops at `faultX`, and stops at `endX`. */
export function TwoLanes({ faultX, endX }: { faultX: number; endX: number }): ReactNode {
  return (
    <>
      <Band x={0} y={TRUE_Y - 20} width={320} height={40} tone="first" />
      <Band x={0} y={WEAK_Y - 20} width={320} height={40} tone="second" />
      <Label x={6} y={TRUE_Y} anchor="start" look="note" tone="first">
        P-256
      </Label>
      <Label x={6} y={WEAK_Y} anchor="start" look="note" tone="second">
        {'weak\ncurve'}
      </Label>
      <Wire
        points={[
          [50, TRUE_Y],
          [faultX, TRUE_Y],
        ]}
        tone="first"
        thickness={2.5}
      />
      <Wire
        points={[
          [faultX, TRUE_Y],
          [faultX, WEAK_Y],
          [endX, WEAK_Y],
        ]}
        tone="second"
        thickness={2.5}
        arrow
      />
      <Sign at={[faultX, 14]} name="fault" tone="second" />
    </>
  );
}
