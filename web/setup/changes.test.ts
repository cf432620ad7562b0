import { expect, it } from 'vitest';
import { DEVICES, findDevice } from '../../lab/catalogue.ts';
import { isAttack } from '../../lab/core/analysis.ts';
import { decodeSetup, encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { ANALYSES } from '../../lab/running/analyses.ts';
import { commandsFor } from '../../lab/running/command-line.ts';
import { Comparison } from '../../lab/running/playback/comparison.ts';
import { withAnalysis, withDevice } from './changes.ts';

it('gives every device and every analysis that fits it a set-up, a link and a command', () => {
  for (const device of DEVICES) {
    for (const { name } of ANALYSES.filter(({ fits }) => fits(device))) {
      const setup = withAnalysis(withDevice({ ...DEFAULT_SETUP, devices: [] }, 0, device.name), name);
      expect(new Comparison(undefined, setup).state.sides[0].experiment.device).toBe(device);
      expect(decodeSetup(encodeSetup(setup))).toEqual(setup);
      if (name !== 'script') expect(commandsFor(setup)[0]).toContain(` ${device.name}`);
    }
  }
});

it('opens no device on an attack that does more than listen', () => {
  for (const { name } of DEVICES) {
    const { analysis } = new Comparison(undefined, withDevice(DEFAULT_SETUP, 0, name));
    expect(analysis.fits(findDevice(name)), name).toBe(true);
    expect(isAttack(analysis) && analysis.active, name).toBeFalsy();
  }
});

it('carries no key, fault or count of traces from one curve to another in the same firmware', () => {
  const onP256 = withAnalysis(withDevice(DEFAULT_SETUP, 0, 'p256/uniform'), 'tvla');
  const busy = {
    ...withDevice(onP256, 1, 'p256/always-add'),
    key: '11'.repeat(32),
    faults: ['skip@i:9'],
    traces: 9000,
  };
  expect(withDevice(busy, 1, 'p256/double-and-add')).toMatchObject({ key: busy.key, faults: busy.faults });
  expect(withDevice(busy, 0, 'x25519/ladder')).toEqual({
    ...onP256,
    devices: [{ name: 'x25519/ladder', switches: {} }],
  });
});
