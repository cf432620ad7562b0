import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Arrow, Box, Figure, Label, Sign, Stepper, Toned } from '../kit/index.ts';

const KEY = '101101';
const CONTESTS = KEY.length - 1;
const PITCH = 42;
const WIDTH = 68;
const HEIGHT = 24;

/** A 0 leads to the left, and a 1 to the right. */
const middleOf = (bits: string): number =>
  Array.from(bits.slice(1)).reduce((x, bit) => x + (bit === '1' ? 42 : -42), 150);

function Contest({ number, isLatest }: { number: number; isLatest: boolean }): ReactNode {
  const known = KEY.slice(0, number);
  const y = 2 + number * PITCH;
  return ['0', '1'].map((bit) => {
    const guess = known + bit;
    const wins = KEY.startsWith(guess);
    const tone = wins ? 'good' : 'faint';
    const x = middleOf(guess);
    const outwards = bit === '1' ? 1 : -1;
    return (
      <g key={bit}>
        <Arrow from={[middleOf(known) + 8 * outwards, y - 15]} to={[x - 10 * outwards, y - 4]} tone={tone} />
        <Box
          x={x - WIDTH / 2}
          y={y}
          width={WIDTH}
          height={HEIGHT}
          look="code"
          tone={tone}
          solid={wins && isLatest}
        >
          {guess}
        </Box>
        <Sign
          at={[x + 46 * outwards, y + 12]}
          name={wins ? 'tick' : 'cross'}
          tone={wins ? 'good' : 'plain'}
        />
      </g>
    );
  });
}

export default function ExtendAndPrune(): ReactNode {
  const [done, setDone] = useState(CONTESTS);
  const known = KEY.slice(0, done + 1);
  return (
    <Figure
      height={CONTESTS * PITCH + HEIGHT + 4}
      description="A tree of guesses at a key. At each level the known bits are extended by 0 and by 1. The loser is dropped, and only the winner is extended again."
      caption="Each row is one contest. The loser is dropped, and so is every key that begins with its bits."
      controls={<Stepper label="Contest" value={done} least={1} most={CONTESTS} onChange={setDone} />}
      says={
        <>
          After {2 * done} guesses, the key is known to begin <Toned tone="good">{known}</Toned>. It could
          have begun in {2 ** done} ways.
        </>
      }
    >
      <Box x={middleOf('1') - WIDTH / 2} y={2} width={WIDTH} height={HEIGHT} look="code" tone="good">
        1
      </Box>
      <Label x={194} y={14} anchor="start" look="note">
        the top bit is known
      </Label>
      {upTo(done).map((index) => (
        <Contest key={index} number={index + 1} isLatest={index + 1 === done} />
      ))}
    </Figure>
  );
}
