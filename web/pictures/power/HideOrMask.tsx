import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Figure, Label, Row } from '../kit/index.ts';

const SECRET: Block = { text: 'x', tone: 'second', solid: true };
const MASKED: Block = { text: '?', tone: 'good' };

/** `moments` says when each of four calls handles the value. */
const DEVICES = [
  { name: 'Unprotected', value: SECRET, moments: [2, 2, 2, 2], note: 'the secret, at\none moment' },
  { name: 'Hiding', value: SECRET, moments: [3, 0, 4, 1], note: 'the secret, at\nany moment' },
  { name: 'Masking', value: MASKED, moments: [2, 2, 2, 2], note: 'a random\nvalue instead' },
];

export default function HideOrMask(): ReactNode {
  return (
    <Figure
      height={164}
      description="Four calls on each of three devices. The unprotected one handles the secret x at the same moment in every call. With hiding, the moment changes. With masking, the moment stays, but the value is random."
      caption="Each row is one encryption, and time runs to the right. x is a value that depends on the key."
    >
      {DEVICES.map(({ name, value, moments, note }, index) => {
        const left = 1 + 112 * index;
        return (
          <g key={name}>
            <Label x={left + 47} y={10} look="heading">
              {name}
            </Label>
            {moments.map((moment, call) => (
              <Row
                key={call}
                x={left}
                y={24 + 25 * call}
                pitch={19}
                height={22}
                blocks={upTo(5).map((each) => (each === moment ? value : {}))}
              />
            ))}
            <Label x={left + 47} y={143} look="note">
              {note}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
