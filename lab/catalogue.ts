// Finds the systems by their folders. Descriptors are loaded at once, and code when it is first used.
import { findNamed } from '../common/named.ts';
import type { Analysis, Attack } from './core/analysis.ts';
import type { Cryptosystem } from './core/cryptosystem.ts';
import { type Device, type DeviceReference, editedDevice, type Part } from './core/device.ts';
import { defineExperiment, type Experiment, type Settings } from './core/experiment.ts';
import { firmwareDevice } from './core/firmware.ts';

const devices = import.meta.glob<Device[]>('./systems/*/devices.ts', { eager: true, import: 'devices' });
const attacks = import.meta.glob<Attack>('./systems/*/attacks/*/attack.ts', {
  eager: true,
  import: 'attack',
});
const analyses = import.meta.glob<Analysis>('./systems/*/analyses/*/analysis.ts', {
  eager: true,
  import: 'analysis',
});
const runs = import.meta.glob('./systems/*/{attacks,analyses}/*/run.ts', { import: 'run' });
const secrets = import.meta.glob<Cryptosystem>('./systems/*/secret.ts', { import: 'cryptosystem' });

const pathOf = new Map(Object.entries({ ...attacks, ...analyses }).map(([path, { name }]) => [name, path]));

export const DEVICES = Object.values(devices).flat();

/** In the order of their folders' names, whichever system each is in. */
export const ATTACKS = Object.values(attacks).sort((a, b) => (`${a.name}/` < `${b.name}/` ? -1 : 1));

/** Those that belong to one system, and are no attack. */
export const SYSTEM_ANALYSES = Object.values(analyses).sort((a, b) => a.name.localeCompare(b.name));

export const findDevice = (name: string): Device => findNamed(DEVICES, name, 'device');
export const findAttack = (name: string): Attack => findNamed(ATTACKS, name, 'attack');

export function resolveDevice(reference: DeviceReference): Device {
  if (typeof reference === 'string') return findDevice(reference);
  if ('file' in reference) return firmwareDevice(reference);
  return editedDevice(findDevice(reference.name), reference.code, reference.image);
}

/** One of our devices may be given by its name. */
export type NamedSettings = Omit<Settings, 'device'> & { device: Device | string };

export function experimentOn(settings: NamedSettings, part?: Part): Experiment {
  const { device } = settings;
  return defineExperiment(
    { ...settings, device: typeof device === 'string' ? findDevice(device) : device },
    part,
  );
}

/** The `run` of the attack, or of the system's analysis, that has this name. */
export async function loadRun(name: string): Promise<unknown> {
  return runs[pathOf.get(name)?.replace(/\w+\.ts$/, 'run.ts') ?? '']?.();
}

/** The cryptosystem whose secret this attack is after. */
export async function loadCryptosystem({ name }: Attack): Promise<Cryptosystem | undefined> {
  return secrets[pathOf.get(name)?.replace(/attacks\/.*/, 'secret.ts') ?? '']?.();
}
