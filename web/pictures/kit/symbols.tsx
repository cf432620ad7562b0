// Small signs, each drawn about its centre, and the chip.
import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import type { Point, Tone } from './geometry.ts';
import { Box, Group, Path } from './shapes.tsx';

const RING = 'M-10 0a10 10 0 0 0 20 0a10 10 0 0 0 -20 0';
const SQUARE = 'M-9 -9H9V9H-9Z';
const CASE = 'M-6 -1H6V8H-6Z';

const SIGNS = {
  xor: `${RING}M-10 0H10M0 -10V10`,
  plus: `${SQUARE}M-4.5 0H4.5M0 -4.5V4.5`,
  minus: `${SQUARE}M-4.5 0H4.5`,
  times: `${SQUARE}M-3.5 -3.5L3.5 3.5M-3.5 3.5L3.5 -3.5`,
  tick: 'M-6 0L-2 5L6 -5',
  cross: 'M-5 -5L5 5M-5 5L5 -5',
  locked: `${CASE}M-3.5 -1V-4a3.5 3.5 0 0 1 7 0V-1`,
  unlocked: `${CASE}M2 -1V-5a3.5 3.5 0 0 1 7 0V-3`,
  key: 'M-2 0a4 4 0 0 0 -8 0a4 4 0 0 0 8 0H10V4M6 0V3',
  fault: 'M3 -10L-6 2H-1L-3 10L6 -2H1Z',
  probe: 'M-10 0Q0 -12 10 0Q0 12 -10 0M-2.5 0a2.5 2.5 0 0 0 5 0a2.5 2.5 0 0 0 -5 0',
  random: `${SQUARE}M-4.5 -4h1M-.5 0h1M3.5 4h1M3.5 -4h1M-4.5 4h1`,
  clock: `${RING}M0 -6V0L4 3`,
};

/** About 20 across. */
export function Sign({ at, name, tone }: { at: Point; name: keyof typeof SIGNS; tone?: Tone }): ReactNode {
  return (
    <Group at={at}>
      <Path d={SIGNS[name]} tone={tone} thickness={1.75} />
    </Group>
  );
}

const PIN_PITCH = 12;
const PIN_LENGTH = 5;

interface ChipProps {
  x: number;
  y: number;
  width?: number;
  height?: number;
  tone?: Tone;
  note?: string;
  children?: ReactNode;
}

/** Its pins stand 5 outside its box. */
export function Chip({ x, y, width = 84, height = 60, ...box }: ChipProps): ReactNode {
  const placesAlong = (length: number): number[] => {
    const count = Math.floor(length / PIN_PITCH) - 1;
    return upTo(count).map((index) => length / 2 + (index - (count - 1) / 2) * PIN_PITCH);
  };
  const pins = [
    ...placesAlong(width).map((at) => `M${x + at} ${y - PIN_LENGTH}v${height + 2 * PIN_LENGTH}`),
    ...placesAlong(height).map((at) => `M${x - PIN_LENGTH} ${y + at}h${width + 2 * PIN_LENGTH}`),
  ];
  return (
    <>
      <Path d={pins.join('')} thickness={2.5} />
      <Box x={x} y={y} width={width} height={height} look="heading" {...box} />
    </>
  );
}
