import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { parseFault } from '../../../emulator/faults/fault.ts';
import { explainMiss } from '../../evaluation/matrix/misses.ts';
import { finish, multipleOf, numberOf, pointOf } from '../../testing/p256.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';
import { experimentsOf } from '../setups.ts';
import { campaignSetup, missSetup, runCampaign } from './campaign.ts';
import { findSheet } from './matrix.ts';

/** A campaign, and its misses made again one by one, as their links make them. */
async function campaignOn(sheet, label, count, { kind = 'any', window = null } = {}) {
  const { anatomy, variants } = findSheet(sheet).campaigns;
  const usual = campaignSetup(
    variants.find((each) => each.label === label),
    count,
  );
  const setup = { ...usual, window, options: { ...usual.options, kind } };
  const campaign = await withJob(1, (job) => runCampaign(job, setup, anatomy));
  const [{ kind: missKind, faults }, ...others] = campaign.misses;
  const replays = [];
  for (const fault of faults.slice(0, 5)) {
    const rig = await Rig.open(experimentsOf(missSetup(setup, fault))[0]);
    const clean = finish(rig.call(0, false, undefined, []));
    const faulted = finish(rig.call(0, false));
    expect(faulted).toMatchObject({ alarm: false, crash: null });
    replays.push({ fault: parseFault(fault), key: numberOf(rig.draws.key), clean, faulted });
  }
  expect(faults.length + others.flatMap((each) => each.faults).length).toBe(campaign.counts.missed);
  return { missKind, replays };
}

describe('a campaign explains a miss', () => {
  it('as a struck scalar, and the output is that other scalar’s multiple', async () => {
    const { missKind, replays } = await campaignOn('p256', 'Uniform', 5, { kind: 'flip:working_scalar+4' });
    expect(missKind).toBe('scalar');
    for (const { fault, key, faulted } of replays)
      expect(toHex(faulted.output)).toBe(multipleOf(faulted.input, key ^ (1n << BigInt(32 + fault.bit))));
  });

  it('as another multiple when a bit is misread, and the output is a valid point', async () => {
    const { missKind, replays } = await campaignOn('p256', 'Uniform', 20, {
      kind: 'flip:r0:0',
      window: 'scalar_bit',
    });
    expect(missKind).toBe('multiple');
    for (const { clean, faulted } of replays)
      expect(pointOf(faulted.output).equals(pointOf(clean.output))).toBe(false);
  });

  it('as late, and the output is right but for one word', async () => {
    const { missKind, replays } = await campaignOn('x25519', 'Checked + counter', 20, {
      kind: 'flip:x25519_result+28',
      window: 'x25519_release',
    });
    expect(missKind).toBe('late');
    for (const { clean, faulted } of replays)
      expect(faulted.output.slice(0, 28)).toEqual(clean.output.slice(0, 28));
  });

  it('as unchecked on a variant without verification, and the output is off the curve', async () => {
    const { missKind, replays } = await campaignOn('p256', 'Always-add', 20, { kind: 'flip:running_point' });
    expect(missKind).toBe('unchecked');
    for (const { faulted } of replays) expect(() => pointOf(faulted.output)).toThrow();
  });

  it('not at all if verification let an invalid point through', () => {
    const { anatomy } = findSheet('p256').campaigns;
    const miss = { faults: ['skip@i:50'], struck: { instruction: 50 }, output: new Uint8Array(64).fill(1) };
    expect(explainMiss(miss, anatomy, { verifyEvery: '1' }, { first: 10, last: 90 })).toBe('unexplained');
  });
});
