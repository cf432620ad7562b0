import type { ReactNode } from 'react';
import { CURVE_43, G, ORDER, pair, Q } from '../../../lessons/worked/pairing.ts';
import { modulo, multiply } from '../../../lessons/worked/small-curve.ts';
import { Box, Brace, Figure, Group, Label } from '../kit/index.ts';

/** As multiples of G. */
const KEY = 5;
const FIRST_SHARES = [2, 1, 6];

const paired = (multiple: number): number => pair(multiply(CURVE_43, modulo(multiple, ORDER), G), Q);

export default function TagStaysPut(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={156}
      description="In three calls the two shares pair to 41 and 11, then 16 and 4, then 35 and 35. Modulo 43, each product is the same tag, 21."
      caption="Three calls with one message, on the tiny curve of lesson 16. Products are modulo 43."
    >
      <Label x={98} y={9} tone="first">
        e(S, Q)
      </Label>
      <Label x={188} y={9} tone="first">
        e(S′, Q)
      </Label>
      <Label x={278} y={9} look="heading" tone="second">
        right tag
      </Label>
      {FIRST_SHARES.map((share, call) => (
        <Group key={share} at={[0, 22 + call * 34]}>
          <Label x={1} y={14} anchor="start">
            call {call + 1}
          </Label>
          <Box x={70} y={0} width={56} tone="first">
            {paired(share)}
          </Box>
          <Label x={143} y={14}>
            ×
          </Label>
          <Box x={160} y={0} width={56} tone="first">
            {paired(KEY - share)}
          </Box>
          <Label x={233} y={14}>
            =
          </Label>
          <Box x={250} y={0} width={56} tone="second" look="heading" solid>
            {(paired(share) * paired(KEY - share)) % CURVE_43.p}
          </Box>
        </Group>
      ))}
      <Brace from={[216, 124]} to={[70, 124]} tone="first" />
      <Label x={143} y={144} tone="first">
        new in each call
      </Label>
      <Brace from={[306, 124]} to={[250, 124]} tone="second" />
      <Label x={278} y={144} tone="second">
        fixed
      </Label>
    </Figure>
  );
}
