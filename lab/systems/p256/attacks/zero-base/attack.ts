import { defineAttack } from '../../../../core/analysis.ts';

export const attack = defineAttack({
  name: 'zero-base',
  title: 'A point with x = 0',
  summary: 'sends a valid point whose x is 0, so that a product of zeros marks each uniform addition',
  fits: ({ variant }) => variant === 'uniform',
  breaks: { device: 'p256/uniform' },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 1,
  options: {},
});
