import type { ReactNode } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { Arrow, Box, Label, Picture } from './parts.tsx';

const BITS = [1, 0, 0, 1, 1, 0, 1];
const START = 120;

/** A 1 takes an addition as well as a doubling. */
const widthOf = (bit: number): number => (bit ? 66 : 26);

function Ends({ title, drawn, y }: { title: string; drawn: string; y: number }): ReactNode {
  return (
    <>
      <Label x={2} y={y - 16} anchor="start" look="heading">
        {title}
      </Label>
      <Box x={2} y={y} width={88}>
        {drawn}
      </Box>
      <Arrow from={[94, y + 16]} to={[START - 4, y + 16]} />
      <Arrow from={[492, y + 16]} to={[514, y + 16]} />
      <Box x={518} y={y} width={64}>
        step U
      </Box>
    </>
  );
}

export function TwoRefreshes(): ReactNode {
  return (
    <Picture
      width={584}
      height={190}
      description="BEG-KEM's refresh has a long block for each 1 of its scalar and a short one for each 0. That of BEG-KEM+ has two encodings of one length."
      caption="Two ways to the random step that moves the shares. Time runs to the right."
    >
      <Ends title="BEG-KEM" drawn="draw t" y={28} />
      {BITS.map((bit, index) => (
        <Box
          key={index}
          x={START + sumOf(BITS.slice(0, index).map((each) => widthOf(each) + 4))}
          y={28}
          width={widthOf(bit)}
          tone={bit ? 'second' : 'first'}
        >
          {bit}
        </Box>
      ))}
      <Label x={304} y={76} look="note">
        Double-and-add: the trace’s shapes spell out t.
      </Label>
      <Ends title="BEG-KEM+" drawn="draw t, z" y={128} />
      <Box x={START} y={128} width={181} tone="good">
        encode t
      </Box>
      <Box x={START + 185} y={128} width={181} tone="good">
        encode z
      </Box>
      <Label x={304} y={176} look="note">
        The same operations for any t and z.
      </Label>
    </Picture>
  );
}
