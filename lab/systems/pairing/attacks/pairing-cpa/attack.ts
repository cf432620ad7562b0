import { defineAttack } from '../../../../core/analysis.ts';
import { ofKind } from '../../../../core/device.ts';
import { choice } from '../../../../core/options.ts';

export const attack = defineAttack({
  name: 'pairing-cpa',
  title: 'CPA on a pairing',
  summary: 'finds the secret point from its products with the first line of Miller’s loop',
  fits: ofKind('mac', 'mac-verifier', 'kem'),
  isUsual: true,
  breaks: { device: 'mac/plain' },
  part: 'start',
  traces: 500,
  options: {
    rollback: choice([false, true], 'cut the power in each call, before new shares are stored', {
      label: 'In each call',
      words: { false: 'leave the power on', true: 'cut the power, to keep the old shares' },
    }),
  },
});
