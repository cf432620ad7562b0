import type { ReactNode } from 'react';
import { Arrow, Box, Figure, Label, Sign } from '../kit/index.ts';

const VERSIONS = [
  { left: 34, name: 'As written', hasSecond: true },
  { left: 200, name: 'As optimised', hasSecond: false },
];
const BOX_WIDTH = 112;

export default function CheckRemoved(): ReactNode {
  return (
    <Figure
      height={164}
      description="As written, a fault gets a wrong code past the first check, and the second check refuses it. As optimised, the second check is gone, so the same fault gets the code accepted."
      caption="A wrong code is typed, and one fault defeats the first check."
    >
      {VERSIONS.map(({ left, name, hasSecond }) => {
        const middle = left + BOX_WIDTH / 2;
        return (
          <g key={name}>
            <Label x={middle} y={10} look="heading">
              {name}
            </Label>
            <Sign at={[left - 14, 40]} name="fault" tone="second" />
            <Box x={left} y={26} width={BOX_WIDTH} tone="second">
              first check
            </Box>
            <Arrow from={[middle, 57]} to={[middle, 76]} tone="second" />
            <Box x={left} y={80} width={BOX_WIDTH} tone={hasSecond ? 'good' : 'faint'}>
              {hasSecond ? 'second check' : 'removed'}
            </Box>
            <Arrow from={[middle, 111]} to={[middle, 130]} tone={hasSecond ? 'good' : 'second'} />
            <Sign
              at={[left - 14, 147]}
              name={hasSecond ? 'locked' : 'unlocked'}
              tone={hasSecond ? 'good' : 'second'}
            />
            <Box x={left} y={134} width={BOX_WIDTH} tone={hasSecond ? 'good' : 'second'} solid>
              {hasSecond ? 'refused' : 'accepted'}
            </Box>
          </g>
        );
      })}
    </Figure>
  );
}
