import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildOf } from '../core/build.ts';
import { decodeSetup, encodeSetup } from '../core/link.ts';
import { DEFAULT_SETUP } from '../core/setup.ts';
import { trueKey } from '../victim/draws.ts';
import { commandsFor } from './command-line.ts';
import { deviceOf, experimentsOf } from './setups.ts';

const build = buildOf('-my lock.elf', readFileSync('build/licence/m4.elf'));
const entryOf = (call, more) => ({
  name: build.name,
  switches: {},
  firmware: { hash: build.hash, calls: [call], ...more },
});
const besidePin = (entry) => ({
  ...DEFAULT_SETUP,
  analysis: 'trace',
  devices: [{ name: 'pin/early-exit', switches: {} }, entry],
});
const LOCK = entryOf('check(key:8, input:8)', { stubs: ['send'], cpu: 'm3' });

it('gives one device for equal entries, and another for other calls', () => {
  expect(deviceOf(structuredClone(LOCK), [build])).toBe(deviceOf(LOCK, [build]));
  expect(deviceOf(entryOf('other()'), [build])).not.toBe(deviceOf(LOCK, [build]));
});

it('names firmware in a link, and says which file is missing', () => {
  const setup = decodeSetup(encodeSetup(besidePin(LOCK)));
  expect(setup).toEqual(besidePin(LOCK));
  expect(() => experimentsOf(setup)).toThrow(`-my lock.elf, whose SHA-256 is ${build.hash}`);
});

it('gives firmware its own core, and the key of the device beside it, in the command too', () => {
  const setup = { ...besidePin(LOCK), cpu: 'm0' };
  const [ours, theirs] = experimentsOf(setup, [build]);
  expect([ours.cpu, theirs.cpu, trueKey(theirs)]).toEqual(['m0', 'm3', trueKey(ours)]);
  expect(commandsFor(setup)[1]).toBe(
    `leaklab run './-my lock.elf' --call 'check(key:8, input:8)' --cpu m3 --stub send --key ${theirs.key} --out trace-2.npy`,
  );
});

it('draws digits for firmware that is attacked as a PIN check, and otherwise any bytes', () => {
  const keyUnder = (analysis) =>
    new TextDecoder().decode(
      trueKey(experimentsOf({ ...DEFAULT_SETUP, analysis, devices: [LOCK] }, [build])[0]),
    );
  expect(keyUnder('timing')).toMatch(/^\d{8}$/);
  expect(keyUnder('tvla')).not.toMatch(/^\d{8}$/);
});

it('says how the sizes differ where two devices cannot share a key', () => {
  expect(() => experimentsOf(besidePin(entryOf('check(key:16, input:8)')), [build])).toThrow(
    /takes 8 bytes of key and 8 of input, and check in -my lock.elf takes 16 bytes of key/,
  );
});
