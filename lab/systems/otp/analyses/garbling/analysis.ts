// The descriptor of the analysis that garbles and evaluates a small circuit step by step.
import { defineAnalysis } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

const ALWAYS = {
  by: choice(['gate', 'instruction'], 'what one step of the evaluation is', {
    label: 'One step is',
    words: { gate: 'a gate', instruction: 'an instruction' },
  }),
  tamper: choice(
    ['none', 'row', 'label', 'hashes'],
    'change a table’s row or the sender’s first label, or exchange the first output’s hashes',
    {
      label: 'Tamper with',
      words: {
        none: 'nothing',
        row: 'a table’s row',
        label: 'the sender’s first label',
        hashes: 'the first output’s hashes',
      },
    },
  ),
};

export const analysis = defineAnalysis({
  name: 'garbling',
  title: 'Garble and evaluate',
  summary:
    'follow a circuit from the sender’s labels to the receiver’s output, and see what each of them knows',
  command: ['garble'],
  fits: ofKind('otp-small'),
  isUsual: true,
  active: true,
  takesNoTraces: true,
  takesInput: true,
  inputs: () => 'fixed',
  options: {
    ...ALWAYS,
    table: choice([0, 1, 2, 3], 'the table to change (default: 0)', { label: 'Table to change' }),
    row: choice(['01', '10', '11'], 'the row to change, by its colours (default: 01)', {
      label: 'Its row, by colours',
    }),
  },
  adapt: ({ options }) => (options.tamper === 'row' ? {} : { options: ALWAYS }),
});
