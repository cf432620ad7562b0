import { useCallback } from 'react';
import { type Core, coreOf } from '../../../emulator/firmware/core.ts';
import { openImage } from '../../../emulator/firmware/image.ts';
import type { DeviceEntry } from '../../../lab/core/setup.ts';
import { buildFor } from '../../../lab/running/setups.ts';
import { useAllBuilds } from '../../storage/builds.ts';
import { attempt } from '../../ui/attempt.ts';
import { useLoaded } from '../../ui/useLoaded.ts';

const MOST_SUGGESTIONS = 2000;

/** What an entry's file says of itself. It says nothing if it cannot be opened, and the bench then tells why. */
export function useImage(entry?: DeviceEntry): { functions: string[]; notes: string[]; core?: Core } {
  const builds = useAllBuilds();
  const file = entry && buildFor(entry, builds)?.file;
  const base = entry?.firmware?.base;
  const named = entry?.firmware?.symbols?.join('\n');
  const { value } = useLoaded(
    useCallback(async () => {
      if (!file) return undefined;
      const { symbols, notes } = await openImage(file, { base, symbols: named ? named.split('\n') : [] });
      const names = symbols.filter(({ kind }) => kind === 'function').map(({ name }) => name);
      const functions = [...new Set(names)].sort().slice(0, MOST_SUGGESTIONS);
      return { functions, notes, core: attempt(() => coreOf(file)).value };
    }, [file, base, named]),
  );
  return value ?? { functions: [], notes: [] };
}
