import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'sampler-leak',
  title: 'Watch a sampler',
  summary: 'sees whether a trace’s time, its swaps or its scalar tell anything of the random point',
  fits: ofKind('sampler'),
  isUsual: true,
  breaks: { device: 'mac/sampler', switches: { sampler: 'try-increment' } },
  part: 'start',
  traces: 200,
  options: {
    watch: choice(['time', 'swaps', 'scalar'], 'what to read from a sampler’s trace', {
      label: 'What it watches',
      words: { time: 'the time', swaps: 'the swaps', scalar: 'the scalar' },
    }),
  },
});
