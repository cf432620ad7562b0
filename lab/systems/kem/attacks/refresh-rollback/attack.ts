import { defineAttack } from '../../../../core/analysis.ts';

export const attack = defineAttack({
  name: 'refresh-rollback',
  title: 'Roll back the refresh',
  summary: 'reads each refresh’s scalar by SPA, cuts the power, and finds the shares by CPA',
  fits: ({ kind, keeps }) => kind === 'kem' && keeps !== undefined,
  breaks: { device: 'kem/beg' },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 1000,
  options: {},
});
