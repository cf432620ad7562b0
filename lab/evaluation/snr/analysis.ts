import { upTo } from '../../../common/arrays.ts';
import { defineAnalysis } from '../../core/analysis.ts';
import { takesInput } from '../../core/experiment.ts';
import { wholeNumberOption } from '../../core/options.ts';

export const signalToNoise = defineAnalysis({
  name: 'snr',
  title: 'Signal-to-noise ratio',
  summary: 'sort traces by one byte of the input, and see at which samples their means differ',
  fits: takesInput,
  fitsAnyCode: true,
  part: 'start',
  traces: 10_000,
  options: {
    byte: wholeNumberOption(
      { least: 0, most: 1_000_000, suggested: upTo(16) },
      'the input byte that sorts the traces (default: 0)',
      { label: 'Byte of the input' },
    ),
  },
});
