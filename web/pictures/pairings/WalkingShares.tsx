import { type ReactNode, useState } from 'react';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { modulo } from '../../../lessons/worked/small-curve.ts';
import {
  Band,
  Dot,
  Figure,
  Formula,
  Label,
  onCircle,
  Path,
  pathThrough,
  type Point,
  Stepper,
  type Tone,
  Toned,
  Wire,
} from '../kit/index.ts';

const MODULUS = 100;
const KEY = 42;
const FIRST_SHARES = [17, 75, 6, 51, 33, 88, 24, 63];

const secondOf = (first: number): number => modulo(KEY - first, MODULUS);

const CENTRE: Point = [92, 108];
const DIAL = 80;
const COLUMNS = [212, 256, 298];

const onDial = (value: number, radius: number): Point => onCircle(CENTRE, radius, value / MODULUS);

function Walk({
  from,
  length,
  radius,
  tone,
}: {
  from: number;
  length: number;
  radius: number;
  tone: Tone;
}): ReactNode {
  const points = upTo(length + 1).map((step) => onDial(from + step - (step === length ? 0.6 : 0), radius));
  return <Wire points={points} tone={tone} thickness={3.5} arrow />;
}

export default function WalkingShares(): ReactNode {
  const [call, setCall] = useState(4);
  const first = itemAt(FIRST_SHARES, call - 1);
  const second = secondOf(first);
  const step = modulo(first - (FIRST_SHARES[call - 2] ?? first), MODULUS);
  const [keyX, keyY] = onDial(KEY, DIAL);
  return (
    <Figure
      kind="worked"
      height={214}
      description={`On a dial of 100, an arrow of ${first} and then one of ${second} end at the key, 42. In each call the two arrows have other lengths, and still end at 42.`}
      caption="The key 42 as two shares, on a dial where 100 is 0 again. The device never adds them. The real shares are points of a curve."
      controls={<Stepper label="Call" value={call} least={1} most={FIRST_SHARES.length} onChange={setCall} />}
      says={
        <>
          {call === 1
            ? 'The first share is drawn at random.'
            : `A random ${step} is added to S, and taken from S′.`}{' '}
          Now{' '}
          <Formula>
            <Toned tone="first">{first}</Toned> + <Toned tone="second">{second}</Toned> = {first + second}
          </Formula>
          {first + second === KEY ? ', the key.' : `, which on the dial is the key, ${KEY}.`}
        </>
      }
    >
      <Path d={pathThrough(upTo(MODULUS + 1).map((value) => onDial(value, DIAL)))} thickness={1} />
      <Path
        d={upTo(10)
          .map((tenth) => pathThrough([onDial(10 * tenth, DIAL), onDial(10 * tenth, DIAL + 4)]))
          .join('')}
        thickness={1}
      />
      <Label x={CENTRE[0]} y={CENTRE[1] - DIAL - 14} look="note">
        0
      </Label>
      <Wire points={[onDial(KEY, 42), [keyX, keyY]]} tone="good" dashed />
      <Wire points={[onDial(first, 52), onDial(first, 68)]} thickness={1} />
      <Walk from={0} length={first} radius={68} tone="first" />
      <Walk from={first} length={second} radius={52} tone="second" />
      <Dot at={[keyX, keyY]} tone="good" shape="diamond" />
      <Label x={keyX + 14} y={keyY + 20} look="heading" tone="good">
        key: {KEY}
      </Label>
      <Label x={CENTRE[0]} y={CENTRE[1] - 10} look="heading" tone="first">
        S = {first}
      </Label>
      <Label x={CENTRE[0]} y={CENTRE[1] + 10} look="heading" tone="second">
        S′ = {second}
      </Label>

      <Band x={194} y={24 + (call - 1) * 23} width={124} height={23} />
      {['call', 'S', 'S′'].map((name, column) => (
        <Label key={name} x={itemAt(COLUMNS, column)} y={12} look="note">
          {name}
        </Label>
      ))}
      {FIRST_SHARES.map((share, row) => {
        const y = 35.5 + row * 23;
        const isPast = row < call;
        return (
          <g key={row}>
            <Label x={itemAt(COLUMNS, 0)} y={y} look="note">
              {row + 1}
            </Label>
            <Label x={itemAt(COLUMNS, 1)} y={y} tone={isPast ? 'first' : 'faint'}>
              {isPast ? share : '·'}
            </Label>
            <Label x={itemAt(COLUMNS, 2)} y={y} tone={isPast ? 'second' : 'faint'}>
              {isPast ? secondOf(share) : '·'}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
