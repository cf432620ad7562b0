import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';
import { FLAWS } from '../../memories.ts';

export const attack = defineAttack({
  name: 'read-twice',
  title: 'Read a memory twice',
  summary: 'takes both labels from a faulty one-time memory, and reads the key off the garbled tables',
  fits: ofKind('otp-aes'),
  breaks: { device: 'otp/aes' },
  active: true,
  takesNoTraces: true,
  part: 'start',
  traces: 2,
  options: {
    memory: choice(
      [...FLAWS, 'sound'],
      'the token’s flaw: one used bit that never sets (default), used bits that set after the answer, or none',
      {
        label: 'The token’s flaw',
        words: { stuck: 'one used bit never sets', late: 'used bits set after the answer', sound: 'none' },
      },
    ),
  },
});
