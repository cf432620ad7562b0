import { defineAttack } from '../../../../core/analysis.ts';

export const attack = defineAttack({
  name: 'alarm-timing',
  title: 'Time the alarm',
  summary: 'strikes each uniform block, and tells a doubling from an addition by how soon the alarm comes',
  fits: ({ variant }) => variant === 'uniform',
  breaks: { device: 'p256/uniform', switches: { onAlarm: 'stop' } },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 1000,
  options: {},
});
