import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { STRIKE } from '../../options.ts';

export const attack = defineAttack({
  name: 'scalar-flip',
  title: 'Scalar bit flip',
  summary: 'flips each bit of the scalar, and reads it from the way that the output moves',
  fits: ofKind('p256', 'x25519', 'x448'),
  breaks: { device: 'p256/uniform' },
  active: true,
  part: 'start',
  traces: 1000,
  options: {
    flips: choice([1, 2], 'how many bits of the scalar each call flips', {
      label: 'Bits flipped in each call',
    }),
    strike: STRIKE,
    reads: choice(
      ['outputs', 'time'],
      'how a flip moves the output, or how it changes the time of the call',
      { label: 'What it reads', words: { outputs: 'how the output moves', time: 'how the time changes' } },
    ),
  },
});
