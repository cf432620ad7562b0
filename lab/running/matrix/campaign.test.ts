import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { parseFault } from '../../../emulator/faults/fault.ts';
import { explainMiss, MISSES } from '../../evaluation/matrix/misses.ts';
import { missesOf } from '../../testing/misses.ts';
import { finish, multipleOf, numberOf } from '../../testing/p256.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';
import { experimentsOf } from '../setups.ts';
import { campaignSetup, missSetup, runCampaign } from './campaign.ts';
import { findSheet } from './matrix.ts';

function campaignOn(sheet, label, count, kind, window = null) {
  const { anatomy, variants } = findSheet(sheet).campaigns;
  const usual = campaignSetup(
    variants.find((each) => each.label === label),
    count,
  );
  return { setup: { ...usual, window, options: { ...usual.options, kind } }, anatomy };
}

describe('a campaign explains a miss', () => {
  it.each([
    ['scalar', 'p256', 'Uniform', 5, 'flip:working_scalar+4'],
    ['scalar', 'x448', 'All four', 5, 'random:working_scalar+8'],
    ['multiple', 'p256', 'Uniform', 20, 'flip:r0:0', 'scalar_bit'],
    ['late', 'x25519', 'Checked + counter', 20, 'flip:x25519_result+28', 'x25519_release'],
    ['unchecked', 'p256', 'Always-add', 10, 'flip:running_point'],
    ['setting', 'x448', 'All four', 5, 'zero:options'],
  ])('as %s on %s, and a replay bears out that kind and no other', async (kind, ...campaign) => {
    const { setup, anatomy } = campaignOn(...campaign);
    const { misses, holds } = await missesOf(setup, anatomy);
    expect(misses.length).toBeGreaterThan(0);
    for (const miss of misses.slice(0, 3)) {
      expect(miss.kind).toBe(kind);
      expect(Object.keys(MISSES).filter((other) => holds(other, miss))).toEqual([kind]);
    }
  });

  it('as another multiple if the key was copied wrongly before any check', async () => {
    const { setup, anatomy } = campaignOn('x25519', 'Checked', 10, 'skip', 'f25519_copy');
    const { misses, holds } = await missesOf(setup, anatomy);
    expect(misses.length).toBeGreaterThan(0);
    for (const miss of misses) expect([miss.kind, holds('scalar', miss)]).toEqual(['multiple', true]);
  });

  it.each([
    ['an invalid point got through verification', 50],
    ['a late fault changed more than a word', 95],
  ])('not at all if %s', (_, instruction) => {
    const { anatomy } = findSheet('p256').campaigns;
    const miss = {
      faults: [`skip@i:${instruction}`],
      struck: { instruction },
      output: new Uint8Array(64).fill(1),
    };
    const clean = { output: new Uint8Array(64).fill(2), lastCheck: 90 };
    expect(explainMiss(miss, anatomy, { verifyEvery: '1' }, clean)).toBe('unexplained');
  });
});

it('lists every miss under its kind, as a fault that a link repeats', async () => {
  const { setup, anatomy } = campaignOn('p256', 'Uniform', 5, 'flip:working_scalar+4');
  const { counts, misses } = await withJob(1, (job) => runCampaign(job, setup, anatomy));
  expect(misses.map(({ kind, faults }) => [kind, faults.length])).toEqual([['scalar', counts.missed]]);

  const [fault] = misses[0].faults;
  const rig = await Rig.open(experimentsOf(missSetup(setup, fault))[0]);
  const { input, output, alarm } = finish(rig.call(0, false));
  const flipped = numberOf(rig.draws.key) ^ (1n << BigInt(32 + parseFault(fault).bit));
  expect([toHex(output), alarm]).toEqual([multipleOf(input, flipped), false]);
});
