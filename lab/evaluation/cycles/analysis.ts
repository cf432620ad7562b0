import { defineAnalysis, fixedIfGiven } from '../../core/analysis.ts';

export const cycleCount = defineAnalysis({
  name: 'cycles',
  title: 'Where the cycles go',
  summary: 'count the modelled cycles of one call, or of its window, by function and by instruction',
  fits: () => true,
  fitsAnyCode: true,
  active: true,
  takesNoTraces: true,
  takesInput: true,
  inputs: fixedIfGiven,
  options: {},
});
