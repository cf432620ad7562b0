import type { ReactNode } from 'react';
import { Arrow, Box, Chip, Figure, Label, Sign } from '../kit/index.ts';

const ROWS = [
  { y: 26, message: 'Pay 5', verdict: 'accepted', sign: 'tick', tone: 'good' },
  { y: 110, message: 'Pay 5000', verdict: 'refused', sign: 'cross', tone: 'second' },
] as const;

export default function TagAndVerifier(): ReactNode {
  return (
    <Figure
      height={176}
      description="A device with the key X sends the message Pay 5 with its tag, and a verifier with the same key accepts it. A forger with no key sends Pay 5000 with a guessed tag, and is refused."
      caption="The verifier computes each message’s tag again, and compares."
    >
      <Chip x={6} y={22} width={72} height={52} tone="first" note="key X">
        Device
      </Chip>
      <Box x={6} y={106} width={72} height={52} tone="second" look="heading" note="no key">
        Forger
      </Box>
      <Box x={240} y={2} width={78} height={172} />
      <Label x={279} y={80} look="heading">
        Verifier
      </Label>
      <Label x={279} y={97} look="note">
        key X
      </Label>
      {ROWS.map(({ y, message, verdict, sign, tone }, row) => (
        <g key={message}>
          <Box x={92} y={y - 4} width={74} height={26}>
            {message}
          </Box>
          <Box x={168} y={y - 4} width={56} height={26} tone={row === 0 ? 'first' : 'faint'}>
            {row === 0 ? 'tag' : 'guess'}
          </Box>
          <Arrow from={[92, y + 34]} to={[234, y + 34]} />
          <Sign at={[279, 24 + row * 110]} name={sign} tone={tone} />
          <Label x={279} y={44 + row * 110} tone={tone}>
            {verdict}
          </Label>
        </g>
      ))}
    </Figure>
  );
}
