import { defineAttack } from '../../../../core/analysis.ts';

export const attack = defineAttack({
  name: 'adaptive',
  title: 'Choose inputs adaptively',
  summary: 'reads a one-time adder’s low output bits before choosing its high input bits',
  fits: ({ variant }) => variant === 'adder',
  breaks: { device: 'otp/adder', switches: { holdOff: 'none' } },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 20,
  options: {},
});
