import type { ReactNode } from 'react';
import { Arrow, type Block, Box, Brace, Figure, Label, Row, Sign } from '../kit/index.ts';

const BITS = [1, 0, 0, 1, 1].map((bit): Block => ({ text: bit, width: bit ? 36 : 18, tone: 'first' }));

export default function FixedTimesKnown(): ReactNode {
  return (
    <Figure
      height={196}
      description="A power cut keeps the stored share's x fixed. SPA reads t, from which the attacker computes Z squared. The device multiplies the two, and CPA on that product finds x."
      caption="Three attacks in one. The first two supply the two factors that CPA needs."
    >
      <Label x={73} y={9} look="heading" tone="second">
        Cut the power
      </Label>
      <Sign at={[73, 37]} name="fault" tone="second" />
      <Label x={246} y={9} look="heading" tone="first">
        Read t by SPA
      </Label>
      <Row x={175} y={25} blocks={BITS} />
      <Label x={73} y={64} look="note">
        nothing is stored
      </Label>
      <Label x={246} y={64} look="note">
        compute tG yourself
      </Label>
      <Arrow from={[73, 76]} to={[73, 98]} tone="second" />
      <Arrow from={[246, 76]} to={[246, 98]} tone="first" />
      <Box x={6} y={103} width={134} tone="second" note="secret, but fixed">
        the share’s x
      </Box>
      <Label x={160} y={125} look="large">
        ×
      </Label>
      <Box x={179} y={103} width={134} tone="first" note="new, but known">
        the step’s Z²
      </Box>
      <Brace from={[313, 156]} to={[6, 156]} />
      <Label x={160} y={181} look="heading">
        CPA on this product finds x
      </Label>
    </Figure>
  );
}
