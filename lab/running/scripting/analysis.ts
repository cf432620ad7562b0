import { defineAnalysis, fixedIfGiven } from '../../core/analysis.ts';
import type { Option } from '../../core/options.ts';

/** What a lesson can keep from a script, so that the student does that part. */
export const WITHHOLDABLE = [
  'attack',
  'prepare',
  'call',
  'glitch',
  'cpa',
  'correlate',
  'difference',
  'tTest',
  'mean',
] as const;

export type Withheld = (typeof WITHHOLDABLE)[number];

const without: Option<Withheld[]> = {
  label: 'Tools withheld',
  help: 'what the script may not use, so that it must do that part itself',
  values: [],
  example: 'such as attack, cpa',
  form: `a list of some of ${WITHHOLDABLE.join(', ')}`,
  parse(text) {
    const names = text.split(/[\s,]+/).filter(Boolean) as Withheld[];
    return names.every((name) => WITHHOLDABLE.includes(name)) ? names : undefined;
  },
};

export const ownAttack = defineAnalysis({
  name: 'script',
  title: 'Your own attack',
  summary: 'your JavaScript gets the traces and the device, and hands in a key',
  fits: () => true,
  fitsAnyCode: true,
  takesInput: true,
  inputs: fixedIfGiven,
  part: 'start',
  traces: 1000,
  options: { without },
});
