import { type ReactNode, useState } from 'react';
import { Choice, Figure, Toned } from '../kit/index.ts';
import { BIT_OPTIONS, Turn, TURN_HEIGHT } from './always-add-turn.tsx';

export default function SpoiltSum(): ReactNode {
  const [bit, setBit] = useState(0);
  return (
    <Figure
      kind="worked"
      height={TURN_HEIGHT}
      description="A fault spoils the sum in one turn of always-add. A key bit of 0 drops the wrong sum. A key bit of 1 makes it the new running point."
      caption="The same fault, for each value of the key bit."
      controls={<Choice label="Key bit" value={bit} options={BIT_OPTIONS} onChange={setBit} />}
      says={
        bit ? (
          <>
            The wrong sum is kept, and spoils every later point.{' '}
            <Toned tone="second">The output is wrong.</Toned>
          </>
        ) : (
          <>
            The wrong sum is dropped, and the fault with it. <Toned tone="first">The output is right.</Toned>
          </>
        )
      }
    >
      <Turn bit={bit} isStruck />
    </Figure>
  );
}
