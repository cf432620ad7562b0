import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'glitch',
  title: 'Glitch',
  summary: 'opens a lock with a wrong PIN, by skipping one instruction',
  fits: ofKind('pin'),
  fitsAnyCode: true,
  breaks: { device: 'pin/early-exit' },
  active: true,
  traces: 20_000,
  options: {
    effect: choice(['skip', 'flip:r0:0', 'flip:flags:Z'], 'what each glitch does', {
      label: 'What a glitch does',
      words: {
        skip: 'skips an instruction',
        'flip:r0:0': 'flips bit 0 of r0',
        'flip:flags:Z': 'flips the zero flag',
      },
    }),
  },
});
