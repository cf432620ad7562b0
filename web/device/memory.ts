// The 256 MiB mode: on for tablets, phones and small computers, until the user chooses.
import { UserError } from '../../common/errors.ts';
import { limitMemory, type MemoryMode } from '../../lab/platform/memory.ts';
import { Cell } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { readSetting, writeSetting } from '../ui/setting.ts';

function firstMode(): MemoryMode {
  const chosen = readSetting('memory');
  if (chosen === 'full' || chosen === 'small') return chosen;
  // In GiB. Only Chromium tells, and only in a secure context.
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };
  return deviceMemory <= 2 || matchMedia('(pointer: coarse)').matches ? 'small' : 'full';
}

export const memoryMode = new Cell(firstMode());
limitMemory(memoryMode.value);

/** Whatever is running goes on, within the new limit. */
export function setMemoryMode(chosen: MemoryMode): void {
  writeSetting('memory', chosen);
  if (chosen === memoryMode.value) return;
  limitMemory(chosen);
  pool.restart(new UserError('This was interrupted by the change of memory mode. Start it again.'));
  memoryMode.set(chosen);
}
