import { type ReactNode, useState } from 'react';
import { type Block, Brace, Figure, Label, Row, Sign, Slider, Toned } from '../kit/index.ts';

const PIN = Array.from('27182818');
const TYPED = Array.from('20000000');
const LEFT = 48;
const PITCH = 34;

export default function LoopCutShort(): ReactNode {
  const [turns, setTurns] = useState(1);
  const isSame = PIN.slice(0, turns).map((digit, index) => digit === TYPED[index]);
  const opens = isSame.every(Boolean);
  const edge = LEFT + turns * PITCH - 1;
  const blocksOf = (digits: string[]): Block[] =>
    digits.map((text, index) => ({ text, tone: index < turns ? 'first' : 'faint' }));
  return (
    <Figure
      kind="worked"
      height={156}
      description={`The PIN above the typed digits. The loop compares only the first ${turns} of the eight, and the lock ${opens ? 'opens' : 'stays shut'}.`}
      caption="The lock judges only the digits that the loop has reached."
      controls={<Slider label="Skip in turn" value={turns} least={1} most={7} onChange={setTurns} />}
      says={
        opens ? (
          <>
            The loop ends after one digit, and that digit is right.{' '}
            <Toned tone="second">The lock opens.</Toned>
          </>
        ) : (
          <>
            The loop ends after {turns} digits. It has already met a wrong one, so{' '}
            <Toned tone="first">the lock stays shut</Toned>.
          </>
        )
      }
    >
      <Sign at={[edge, 12]} name="fault" tone="second" />
      <Label x={edge - 12} y={12} anchor="end" look="note" tone="second">
        loop ends
      </Label>
      <Label x={0} y={42} anchor="start" look="note">
        PIN
      </Label>
      <Row x={LEFT} y={28} pitch={PITCH} height={28} look="code" blocks={blocksOf(PIN)} />
      <Label x={0} y={74} anchor="start" look="note">
        typed
      </Label>
      <Row x={LEFT} y={60} pitch={PITCH} height={28} look="code" blocks={blocksOf(TYPED)} />
      {isSame.map((same, index) => (
        <Sign
          key={index}
          at={[LEFT + (index + 0.5) * PITCH - 1, 102]}
          name={same ? 'tick' : 'cross'}
          tone={same ? 'good' : 'plain'}
        />
      ))}
      <Brace from={[318, 94]} to={[edge + 2, 94]} />
      <Label x={Math.min((edge + 320) / 2, 296)} y={114} look="note">
        unread
      </Label>
      <Sign at={[LEFT + 16, 142]} name={opens ? 'unlocked' : 'locked'} tone={opens ? 'second' : 'first'} />
      <Label x={LEFT + 36} y={143} anchor="start" look="heading" tone={opens ? 'second' : 'first'}>
        {opens ? 'No difference found: open' : 'A difference found: shut'}
      </Label>
    </Figure>
  );
}
