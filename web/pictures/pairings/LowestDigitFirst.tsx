import { type ReactNode, useState } from 'react';
import { type Block, Figure, Formula, Label, Row, Stepper, type Tone, Toned, Wire } from '../kit/index.ts';

const SECRET = '2473';
const KNOWN = 7;
const PRODUCT = String(Number(SECRET) * KNOWN);
const PITCH = 36;
const RIGHT = 320;

/** The lowest `count` digits are shown, and the highest of those is filled. */
function Digits({
  y,
  digits,
  count,
  tone,
}: {
  y: number;
  digits: string;
  count: number;
  tone: Tone;
}): ReactNode {
  const first = digits.length - count;
  const blocks = digits
    .split('')
    .map((text, index): Block =>
      index < first ? { text: '?', tone: 'faint' } : { text, tone, solid: index === first },
    );
  return (
    <Row x={RIGHT - PITCH * digits.length} y={y} pitch={PITCH} height={28} look="code" blocks={blocks} />
  );
}

export default function LowestDigitFirst(): ReactNode {
  const [count, setCount] = useState(2);
  const guessed = SECRET.slice(-count);
  return (
    <Figure
      kind="worked"
      height={110}
      description={`A secret of four digits is multiplied by 7. Its lowest ${count} digits, ${guessed}, decide as many digits of the product, whatever the other digits are.`}
      caption="The attack does this with bytes in place of digits."
      controls={<Stepper label="Digit" value={count} least={1} most={SECRET.length} onChange={setCount} />}
      says={
        <>
          <Formula>
            <Toned tone="second">{guessed}</Toned> × {KNOWN} = {Number(guessed) * KNOWN}
          </Formula>
          . So if the secret ends in {guessed}, the product must end in{' '}
          <Toned tone="good">{PRODUCT.slice(-count)}</Toned>.
        </>
      }
    >
      <Label x={1} y={15} anchor="start" tone="second">
        secret, as guessed
      </Label>
      <Digits y={1} digits={SECRET} count={count} tone="second" />
      <Label x={1} y={49} anchor="start" tone="first">
        known number
      </Label>
      <Label x={RIGHT - PITCH - 18} y={49} look="large">
        ×
      </Label>
      <Row
        x={RIGHT - PITCH}
        y={35}
        pitch={PITCH}
        height={28}
        look="code"
        blocks={[{ text: KNOWN, tone: 'first' }]}
      />
      <Wire
        points={[
          [RIGHT - PITCH * PRODUCT.length, 71],
          [RIGHT - 2, 71],
        ]}
      />
      <Label x={1} y={93} anchor="start" tone="good">
        predicted product
      </Label>
      <Digits y={79} digits={PRODUCT} count={count} tone="good" />
    </Figure>
  );
}
