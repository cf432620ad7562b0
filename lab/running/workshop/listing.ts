// An image's instructions as text, each with its line of C. This runs in a worker.
import { instructionsIn } from '../../../emulator/debugging/code.ts';
import { loadFirmware } from '../../../emulator/firmware/layout.ts';
import { startOf } from '../../../emulator/firmware/symbols.ts';
import { Machine } from '../../../emulator/machine.ts';
import type { Experiment } from '../../core/experiment.ts';
import { Locations } from '../../evaluation/taint/locations.ts';
import { loadModule } from '../../platform/binaries.ts';
import { loadDisassembler } from '../../scope/track.ts';
import { firmwareOf } from '../../victim/images.ts';
import type { ListedFunction } from './types.ts';

/** The state of an IT block after the instruction that begins with these two bytes. */
function itStateAfter(itState: number, [low = 0, high]: Uint8Array): number {
  if (high === 0xbf && (low & 15) !== 0) return low;
  return (itState & 7) === 0 ? 0 : (itState & 0xe0) | ((itState << 1) & 0x1f);
}

/** The functions that have code from this file, in the order in which the file has them. */
export async function listFile(experiment: Experiment, path: string): Promise<ListedFunction[]> {
  const firmware = await firmwareOf(experiment);
  const machine = await Machine.open(await loadModule('emulator'), experiment.cpu);
  loadFirmware(machine, firmware, 0);
  const disassemble = await loadDisassembler();
  const locations = new Locations(firmware);

  const functions = firmware.symbols.filter(({ kind }) => kind === 'function');
  const listed = functions.flatMap((symbol) => {
    const from = startOf(symbol);
    const decoded = instructionsIn(machine, firmware, { from, to: from + symbol.size });
    const places = decoded.map(({ address }) => locations.at(address));
    if (!places.some(({ file }) => file === path)) return [];
    let itState = 0;
    const instructions = places.map(({ address, file, line }) => {
      const text = disassemble(machine, firmware, { address, itState });
      itState = itStateAfter(itState, machine.read(address, 2));
      return { address, text, file, line };
    });
    return { name: symbol.name, instructions };
  });
  const startIn = ({ instructions }: ListedFunction): number =>
    instructions.find(({ file }) => file === path)?.line ?? 0;
  return listed.sort((a, b) => startIn(a) - startIn(b));
}
