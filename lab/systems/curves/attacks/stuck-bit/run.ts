// A safe error in the scalar itself. Forcing a bit to 0 changes nothing if it was 0, so the device has
// nothing to detect; and if it was 1, even an alarm tells so.
import type { Chosen } from '../../../../core/options.ts';
import { type Campaign, type Course, faultAttack } from '../../campaign.ts';
import { readByHarm, takeBaseline } from '../../harm.ts';
import { describeStruck } from '../../options.ts';
import type { attack } from './attack.ts';

async function* course(campaign: Campaign, { strike }: Chosen<typeof attack.options>): Course {
  const baseline = await takeBaseline(campaign);
  const clear = await campaign.aimAtScalar('clear', strike);
  const probes = campaign.unread.map((position) => ({ position, faults: [clear(position)] }));
  return yield* readByHarm(campaign, baseline, probes, {
    allHarmful: 'So none of them met a bit that was 0 already.',
    unrepeatable:
      'Either the scalar is blinded, so that each call has other bits, or the glitcher does not always hit.',
  });
}

export const run = faultAttack<typeof attack>({
  method: ({ strike }) => ({
    guessed: `That a bit is 0. A fault forces it to 0 in ${describeStruck(strike)}.`,
    predicted: 'The output and the time of a clean call. Anything else, an alarm too, means that it was 1.',
  }),
  course,
});
