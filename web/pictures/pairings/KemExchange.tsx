import type { ReactNode } from 'react';
import { CURVE_43, G, pair, Q } from '../../../lessons/worked/pairing.ts';
import { multiply } from '../../../lessons/worked/small-curve.ts';
import { Arrow, Band, Box, Figure, Label } from '../kit/index.ts';

const SECRET = 5;
const RANDOM = 2;

const KEY = multiply(CURVE_43, SECRET, G);
const PUBLIC_KEY = pair(KEY, Q);

export default function KemExchange(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={200}
      description="The device publishes 21. The sender draws r = 2, sends the point C, and squares 21 to get 11. The device pairs its secret point with C, and gets 11 too."
      caption="Both sides get the session key 11, which is never sent. Numbers are modulo 43, as in lesson 16."
    >
      <Band x={0} y={0} width={104} height={200} />
      <Band x={216} y={0} width={104} height={200} />
      <Label x={52} y={15} look="heading">
        Sender
      </Label>
      <Label x={268} y={15} look="heading">
        Device
      </Label>
      <Box x={222} y={32} width={92} tone="second" note="secret key">
        X = {SECRET}G
      </Box>
      <Arrow from={[212, 54]} to={[108, 54]} />
      <Label x={160} y={42}>
        public key {PUBLIC_KEY}
      </Label>
      <Box x={6} y={80} width={92} tone="second" note="random">
        r = {RANDOM}
      </Box>
      <Arrow from={[108, 102]} to={[212, 102]} tone="first" />
      <Label x={160} y={90} tone="first">
        C = {RANDOM}G₂
      </Label>
      <Label x={160} y={115} look="note">
        ciphertext
      </Label>
      <Arrow from={[52, 127]} to={[52, 146]} />
      <Arrow from={[268, 79]} to={[268, 146]} />
      <Box x={6} y={150} width={92} tone="good" note="session key">
        {PUBLIC_KEY}² = {PUBLIC_KEY ** RANDOM % CURVE_43.p}
      </Box>
      <Label x={160} y={172} tone="good">
        the same
      </Label>
      <Box x={222} y={150} width={92} tone="good" note="session key">
        e(X, C) = {pair(KEY, multiply(CURVE_43, RANDOM, Q))}
      </Box>
    </Figure>
  );
}
