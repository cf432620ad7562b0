import { type ReactNode, useState } from 'react';
import { Choice, Figure, Toned } from '../kit/index.ts';
import { BIT_OPTIONS, Turn, TURN_HEIGHT } from './always-add-turn.tsx';

export default function KeepOrDrop(): ReactNode {
  const [bit, setBit] = useState(0);
  return (
    <Figure
      kind="worked"
      height={TURN_HEIGHT}
      description="The running point 3P is doubled to 6P, and P is added to give 7P. A key bit of 0 keeps 6P, and a key bit of 1 keeps 7P."
      caption="One turn of always-add. The device does the same work for both bits."
      controls={<Choice label="Key bit" value={bit} options={BIT_OPTIONS} onChange={setBit} />}
      says={
        <>
          The bit is {bit}, so the device {bit ? 'keeps' : 'drops'} the sum, and goes on with{' '}
          <Toned tone="first">{6 + bit}P</Toned>.
        </>
      }
    >
      <Turn bit={bit} />
    </Figure>
  );
}
