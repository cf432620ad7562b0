// The user's own firmware, as a device like any of ours.
import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '../../common/hex.ts';
import type { Device, OwnFirmware } from './device.ts';

export function firmwareHash(file: Uint8Array): string {
  return toHex(sha256(file));
}

export function firmwareDevice(own: OwnFirmware): Device {
  const { name = 'The firmware', cpu = 'm4', calls } = own;
  return {
    name,
    title: name,
    summary: 'your own firmware',
    protection: null,
    kind: 'own',
    cpu,
    switches: {},
    calls: () => calls,
    own,
  };
}
