// Reads compiled firmware back as text.
import { instructionsIn } from '../../emulator/debugging/code.ts';
import { openDisassembler } from '../../emulator/debugging/disassembler.ts';
import { parseElf } from '../../emulator/firmware/elf.ts';
import { loadFirmware } from '../../emulator/firmware/layout.ts';
import { LineTable } from '../../emulator/firmware/lines.ts';
import { startOf } from '../../emulator/firmware/symbols.ts';
import { Machine } from '../../emulator/machine.ts';
import { loadModule } from '../../lab/platform/binaries.ts';

const disassemble = await openDisassembler();

/** Each is read as if it were in no IT block. */
export async function instructionsOf(elf: Uint8Array, name: string) {
  const firmware = parseElf(elf);
  const machine = await Machine.open(await loadModule('emulator'), 'm4');
  loadFirmware(machine, firmware, 0);
  const lines = new LineTable(firmware);
  const symbol = firmware.symbols.find((each) => each.name === name);
  const range = { from: startOf(symbol), to: startOf(symbol) + symbol.size };
  return instructionsIn(machine, firmware, range).map(({ address, size }) => ({
    address,
    size,
    text: disassemble(machine, firmware, { address, itState: 0 }),
    ...lines.lineAt(address),
  }));
}
