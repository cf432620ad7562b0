import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { toHex } from '../../common/hex.ts';
import { DEFAULT_SETUP } from '../core/setup.ts';
import { finish } from '../testing/finish.ts';
import { Rig } from '../victim/rig.ts';
import { Pool } from '../workers/pool.ts';
import { commandsFor } from './command-line.ts';
import { withImage } from './images.ts';
import { Comparison } from './playback/comparison.ts';
import { experimentsOf } from './setups.ts';
import { openSubject } from './subjects.ts';

const pool = new Pool(1);
afterAll(() => pool.close());

const editOf = (name, path, from, to) => {
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(from);
  return { name, switches: {}, code: { files: { [path]: text.replace(from, to) }, level: '2' } };
};
const setupOf = (devices, settings) => ({ ...DEFAULT_SETUP, devices, ...settings });

const unmasked = () =>
  editOf(
    'aes/masked',
    'wasm/crypto/aes/masked.c',
    'in = masks->sbox_in, out = masks->sbox_out',
    'in = 0, out = 0',
  );

it(
  'runs an edited device wherever a set-up runs, and claims no protection for it',
  { tags: 'long' },
  async () => {
    const comparison = new Comparison(
      pool,
      setupOf([{ name: 'aes/masked', switches: {} }, unmasked()], { traces: 300 }),
    );
    await comparison.run();
    expect(
      comparison.state.sides.map(({ title, experiment, frames }) => [
        title,
        experiment.device.protection,
        frames.at(-1).confirmed,
      ]),
    ).toEqual([
      ['Masked AES', 'First-order masking', false],
      ['Masked AES, edited', null, true],
    ]);
  },
);

it('gives the attacker’s second device the same edits', { tags: 'long' }, async () => {
  const slowed = editOf(
    'aes/plain',
    'wasm/crypto/aes/plain.c',
    'copy_block(',
    'for (volatile int i = 0; i < 9999; i++);\ncopy_block(',
  );
  const [experiment] = experimentsOf(setupOf([slowed]));
  const { target } = await openSubject(pool.startJob(), { experiment });
  const second = await target.secondDevice.open({ key: new Uint8Array(16) });
  expect(second.cycles).toBe(target.cycles);
  expect(second.cycles).toBeGreaterThan(40_000);
});

it('follows the shares by the edited code, and not by ours', { tags: 'long' }, async () => {
  const keptAfterCalls = async (entry) => {
    const [experiment] = experimentsOf(setupOf([entry], { analysis: 'cycles' }));
    const rig = await Rig.open(await withImage(pool.startJob(), experiment));
    return [0, 2].map((index) => toHex(finish(rig.call(index, false)).kept[0]));
  };
  const KEYS = 'wasm/crypto/bn/keys.c';
  const ours = await keptAfterCalls({ name: 'mac/shared', switches: {} });
  expect(await keptAfterCalls(editOf('mac/shared', KEYS, 'shares = *refreshed;', '$&'))).toEqual(ours);
  const [first, third] = await keptAfterCalls(
    editOf('mac/shared', KEYS, 'shares = *refreshed;', '(void)refreshed;'),
  );
  expect(third).toBe(first);
  expect(ours[1]).not.toBe(ours[0]);
});

it('gives commands for C of the user’s own, and none that would run an edited device as built', () => {
  const code = { files: { 'a.c': '', 'a.h': '' }, level: 's', calls: ['f(key:4, input:4)'] };
  expect(
    commandsFor(setupOf([{ name: 'a.c', switches: {}, code }], { analysis: 'constant-time', cpu: 'm0' })),
  ).toEqual([
    'leaklab compile a.c --out a.elf --cpu m0 -Os',
    "leaklab constant-time a.elf --call 'f(key:4, input:4)' --cpu m0",
  ]);
  expect(() => commandsFor(setupOf([unmasked()]))).toThrow('no edited device');
});
