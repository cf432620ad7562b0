import { type ReactNode, useState } from 'react';
import { Arrow, Box, Figure, hex, Label, Sign, Stepper, Toned } from '../kit/index.ts';

const SHARES = [0x3c, 0xa5, 0x71, 0x0e];
const KEY = SHARES.reduce((sum, share) => sum ^ share);
const PITCH = 86;

export default function SharesHoldOff(): ReactNode {
  const [asked, setAsked] = useState(3);
  const isOpen = asked === SHARES.length;
  const tone = isOpen ? 'good' : 'faint';
  return (
    <Figure
      kind="worked"
      height={132}
      description="Four memories each give one share. The XOR of all four is the key with which the outputs can be read. While any share is missing, the key is unknown."
      caption="Each memory gives its share together with the chosen label. Real shares have 128 bits."
      controls={<Stepper label="Memory" value={asked} least={1} most={SHARES.length} onChange={setAsked} />}
      says={
        isOpen ? (
          <>
            The key is <Toned tone="good">{hex(KEY)}</Toned>, and the sum can be read. But all of y is now
            chosen.
          </>
        ) : (
          <>With {asked} of the 4 shares, the key could still be any value. No output can be read.</>
        )
      }
    >
      {SHARES.map((share, index) => (
        <g key={index}>
          <Label x={31 + index * PITCH} y={8} look="note">
            from y{index}
          </Label>
          <Box x={5 + index * PITCH} y={20} width={52} look="code" tone={index < asked ? 'first' : 'faint'}>
            {index < asked ? hex(share) : '??'}
          </Box>
          {index > 0 && <Sign at={[index * PITCH - 12, 34]} name="xor" />}
          <Arrow
            from={[31 + index * PITCH, 53]}
            to={[124 + 24 * index, 81]}
            tone={index < asked ? 'first' : 'faint'}
          />
        </g>
      ))}
      <Box x={116} y={86} width={88} look="code" tone={tone} note="the key">
        {isOpen ? hex(KEY) : '??'}
      </Box>
      <Sign at={[226, 107]} name={isOpen ? 'unlocked' : 'locked'} tone={isOpen ? 'good' : 'plain'} />
      <Label x={242} y={108} anchor="start">
        outputs
      </Label>
    </Figure>
  );
}
