// The multiples of a point of small order, on a circle with infinity at the top.
import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Arrow, type Block, Box, onCircle, type Point } from '../kit/index.ts';

interface CycleProps {
  centre: Point;
  radius: number;
  order: number;
  lookOf: (multiple: number) => Pick<Block, 'tone' | 'solid'>;
}

export function nameOf(multiple: number): string {
  if (multiple === 0) return '0';
  return multiple === 1 ? 'P' : `${multiple}P`;
}

export function CycleOfPoints({ centre, radius, order, lookOf }: CycleProps): ReactNode {
  // The share of the circle that an arrow leaves free at each end.
  const clearance = 24 / (2 * Math.PI * radius);
  const bend = radius * (1 - Math.cos(Math.PI * (1 / order - 2 * clearance)));
  return upTo(order).map((multiple) => {
    const [x, y] = onCircle(centre, radius, multiple / order);
    return (
      <g key={multiple}>
        <Arrow
          from={onCircle(centre, radius, multiple / order + clearance)}
          to={onCircle(centre, radius, (multiple + 1) / order - clearance)}
          bend={bend}
        />
        <Box x={x - 17} y={y - 13} width={34} height={26} {...lookOf(multiple)}>
          {nameOf(multiple)}
        </Box>
      </g>
    );
  });
}
