import { defineAttack } from '../../../../core/analysis.ts';

export const attack = defineAttack({
  name: 'idle-operand',
  title: 'Safe error in memory',
  summary: 'spoils a coordinate when one kind of uniform block has done with it, and the other has not',
  fits: ({ variant }) => variant === 'uniform',
  breaks: { device: 'p256/uniform' },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 1000,
  options: {},
});
