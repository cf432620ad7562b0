import type { ReactNode } from 'react';
import { toHex } from '../../common/hex.ts';
import { Box, Dot, Path, Wire } from '../pictures/kit/shapes.tsx';
import { Chip, Sign } from '../pictures/kit/symbols.tsx';
import { Label } from '../pictures/kit/text.tsx';
import '../pictures/kit/parts.css';

const SUPPLY = 'M124 6h32M140 6V28l7 3l-14 6l14 6l-14 6l14 6l-7 3V90';
const GROUND = 'M140 174v14M130 188h20M135 193h10';

/** `input` is that of the latest trace. */
export function ChipDrawing({ input, isMasked }: { input?: Uint8Array; isMasked: boolean }): ReactNode {
  return (
    <div className="picture demo-chip">
      <svg
        viewBox="0 0 270 196"
        role="img"
        aria-label={`A chip runs ${isMasked ? 'masked ' : ''}AES on a known input, with a secret key inside. A probe across a resistor in its supply measures the power that it draws.`}
      >
        <Path d={SUPPLY + GROUND} />
        <Label x={116} y={8} anchor="end" look="note">
          supply
        </Label>
        <Label x={124} y={46} anchor="end" look="note">
          resistor
        </Label>

        <Path d="M140 20H202V32M140 70H202V60" tone="first" />
        <Dot at={[140, 20]} radius={2.5} />
        <Dot at={[140, 70]} radius={2.5} />
        <Box x={172} y={31} width={60} tone="first">
          probe
        </Box>
        <Wire
          points={[
            [232, 45],
            [268, 45],
          ]}
          tone="first"
          thickness={2}
          arrow
        />

        <Label x={0} y={118} anchor="start" look="note">
          input
        </Label>
        <Wire
          points={[
            [0, 132],
            [76, 132],
          ]}
          arrow
        />
        <Label x={0} y={147} anchor="start" look="code">
          {input ? `${toHex(input.subarray(0, 3))}…` : ''}
        </Label>

        <Chip x={86} y={90} width={108} height={84} tone={isMasked ? 'good' : 'plain'} />
        <Label x={140} y={108} look="heading">
          {isMasked ? 'masked AES' : 'AES cipher'}
        </Label>
        <Sign at={[isMasked ? 126 : 140, 134]} name="key" tone="second" />
        {isMasked && <Sign at={[154, 134]} name="random" tone="good" />}
        <Label x={140} y={157} tone="second">
          secret key
        </Label>

        <Label x={268} y={118} anchor="end" look="note">
          output
        </Label>
        <Wire
          points={[
            [204, 132],
            [268, 132],
          ]}
          arrow
        />
      </svg>
    </div>
  );
}
