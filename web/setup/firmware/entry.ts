// The user's firmware as a set-up's device, while it is being filled in.
import { platform } from '#platform';
import { formatOfImage } from '../../../emulator/firmware/image.ts';
import { type Build, buildOf } from '../../../lab/core/build.ts';
import type { FirmwareEntry } from '../../../lab/core/setup.ts';
import { sourcesIn } from '../../scope/firmware.ts';

/** Where a Cortex-M's flash most often is. */
export const USUAL_BASE = '0x08000000';

export const NO_FIRMWARE: FirmwareEntry = {
  name: 'your firmware',
  switches: {},
  firmware: { hash: null, calls: ['(input:16)'] },
};

export function withFirmware(
  entry: FirmwareEntry,
  changes: Partial<FirmwareEntry['firmware']>,
): FirmwareEntry {
  return { ...entry, firmware: { ...entry.firmware, ...changes } };
}

/** Another build keeps the calls and the board. */
export function withBuild(entry: FirmwareEntry, { name, file, hash }: Build): FirmwareEntry {
  const base = formatOfImage(file) === 'raw binary' ? (entry.firmware.base ?? USUAL_BASE) : undefined;
  return withFirmware({ ...entry, name }, { hash, base });
}

export const EXAMPLE = { calls: ['licence_draft(key:8, input:16, out:1)'], goal: 'output=01' };

export async function loadExample(): Promise<Build> {
  const file = await platform.readBinary('licence/m4.elf');
  return buildOf('licence.elf', file, await sourcesIn('wasm/crypto/licence'));
}
