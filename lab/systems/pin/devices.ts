import type { Device } from '../../core/device.ts';

/** The C names a variant's functions alike, and its comparison is all that there is to a call. */
function lock(variant: string): Omit<Device, 'name' | 'title' | 'summary' | 'protection'> {
  const compare = `compare_${variant}`;
  return {
    kind: 'pin',
    build: () => 'pin',
    cpu: 'm4',
    alphabet: '0123456789',
    switches: {},
    breach: { deed: 'opened the lock', isIn: (output) => output[0] === 1 },
    rightInput: (pin) => pin,
    calls: () => [`pin_check_${variant}(key:8, input:8, out:1)`],
    windows: () => ({ start: compare, end: compare, core: compare }),
  };
}

export const devices: Device[] = [
  {
    ...lock('early_exit'),
    name: 'pin/early-exit',
    title: 'Early-exit PIN check',
    summary: 'an 8-digit PIN check that stops at the first wrong digit',
    protection: null,
  },
  {
    ...lock('constant_time'),
    name: 'pin/constant-time',
    title: 'Constant-time PIN check',
    summary: 'an 8-digit PIN check that always compares every digit',
    protection: 'Constant time',
  },
  {
    ...lock('hardened'),
    name: 'pin/hardened',
    title: 'Hardened PIN check',
    summary: 'an 8-digit PIN check that compares and decides twice, and raises an alarm on a fault',
    protection: 'Redundant checks',
    windows: () => ({ start: 'compare_hardened', end: 'compare_hardened', core: 'pin_check_hardened' }),
  },
];
