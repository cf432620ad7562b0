// A safe error in the scalar itself. Forcing a bit to 0 changes nothing if it was 0, so the device has
// nothing to detect; and if it was 1, even an alarm tells so.
import { type Campaign, type Course, faultAttack } from '../../campaign.ts';
import { describeStruck, ON_THE_SCALAR, STRIKE } from '../../curve.ts';
import { readByHarm, takeBaseline } from '../../harm.ts';

async function* course(campaign: Campaign, { strike }: Partial<Record<string, string>>): Course {
  const baseline = await takeBaseline(campaign);
  const clear = await campaign.aimAtScalar('clear', strike);
  const probes = campaign.unread.map((position) => ({ position, faults: [clear(position)] }));
  return yield* readByHarm(campaign, baseline, probes, {
    allHarmful: 'So none of them met a bit that was 0 already.',
    unrepeatable:
      'Either the scalar is blinded, so that each call has other bits, or the glitcher does not always hit.',
  });
}

export const attack = faultAttack({
  name: 'stuck-bit',
  title: 'Stuck bit',
  summary: 'forces each bit of the scalar to 0, and sees whether that changed anything',
  ...ON_THE_SCALAR,
  options: { strike: STRIKE },
  method: ({ strike }) => ({
    guessed: `That a bit is 0. A fault forces it to 0 in ${describeStruck(strike)}.`,
    predicted: 'The output and the time of a clean call. Anything else, an alarm too, means that it was 1.',
  }),
  course,
});
