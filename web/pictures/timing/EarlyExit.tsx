import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { countOf } from '../../../common/format.ts';
import { type Block, Figure, Label, Row, Sign, Slider, Toned } from '../kit/index.ts';

const PIN = [2, 7, 1, 8, 2, 8, 1, 8];
const ROW = { x: 56, pitch: 33, height: 26 };

export default function EarlyExit(): ReactNode {
  const [right, setRight] = useState(3);
  const typed = PIN.map((digit, place): Block => {
    if (place < right) return { text: digit, tone: 'good' };
    return { text: 0, tone: place === right ? 'second' : 'faint' };
  });
  const turns = upTo(right + 1).map((turn): Block => ({ text: turn + 1, tone: 'first', solid: true }));
  return (
    <Figure
      kind="worked"
      height={118}
      description="The PIN stands above the typed digits. The loop compares them from the left, and stops at the first wrong one. A bar of time grows by one turn for each right digit."
      caption="The loop never looks at the digits in dashed boxes."
      controls={<Slider label="Right digits" value={right} most={7} onChange={setRight} />}
      says={
        <>
          With {countOf(right, 'right digit')} at the start, the lock says “Wrong” after{' '}
          <Toned tone="first">{countOf(right + 1, 'turn')}</Toned> of the loop.
        </>
      }
    >
      <Label x={1} y={14} anchor="start">
        PIN
      </Label>
      <Row {...ROW} y={1} look="code" blocks={PIN.map((text) => ({ text }))} />
      <Label x={1} y={45} anchor="start">
        typed
      </Label>
      <Row {...ROW} y={32} look="code" blocks={typed} />
      {upTo(right + 1).map((place) => (
        <Sign
          key={place}
          at={[ROW.x + (place + 0.5) * ROW.pitch - 1, 74]}
          name={place < right ? 'tick' : 'cross'}
          tone={place < right ? 'good' : 'second'}
        />
      ))}
      <Label x={1} y={103} anchor="start">
        turns
      </Label>
      <Row {...ROW} y={90} blocks={turns} />
    </Figure>
  );
}
