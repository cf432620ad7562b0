// Thumb instructions as text, by Capstone. It is 3 MB, so import this file only when it is needed.
import loadCapstone from '@alexaltea/capstone-js';
import type { Firmware } from '../firmware/elf.ts';
import { functionAt } from '../firmware/symbols.ts';
import { type Machine, PC, STATUS } from '../machine.ts';

/** An instruction, with the state of the IT block that it is in. */
export interface InstructionAt {
  address: number;
  itState: number;
}

/** Unless told which, it gives the instruction that the machine is about to run. */
export type Disassembler = (machine: Machine, firmware: Firmware, at?: InstructionAt) => string;

function nextInstruction(machine: Machine): InstructionAt {
  const status = machine.register(STATUS);
  return { address: machine.register(PC), itState: ((status >>> 25) & 3) | ((status >>> 8) & 0xfc) };
}

/** Within an IT block: an IT that gives one instruction the present condition. */
function conditionPrefix(itState: number): number[] {
  return itState & 15 ? [(itState & 0xf0) | 8, 0xbf] : [];
}

/** Four NOPs. Capstone remembers an IT, and would give its conditions to whatever it is shown next. */
const END_OF_IT_BLOCK = [0, 0xbf, 0, 0xbf, 0, 0xbf, 0, 0xbf];

async function readBinary(): Promise<BufferSource> {
  if (import.meta.env.SSR) {
    // The command's bundle has no assets beside it, so there the address holds the bytes themselves. Fetching
    // it would load Node's HTTP client, and make several copies of them.
    const { default: address } = await import('@alexaltea/capstone-js/dist/capstone.wasm?url&inline');
    return Buffer.from(address.slice(address.indexOf(',') + 1), 'base64');
  }
  const { default: address } = await import('@alexaltea/capstone-js/dist/capstone.wasm?url&no-inline');
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The disassembler could not be loaded (HTTP ${response.status}).`);
  return response.arrayBuffer();
}

export async function openDisassembler(): Promise<Disassembler> {
  const module = await WebAssembly.compile(await readBinary());
  // Under Node its loader reads this, which a bundled module lacks. It makes no use of it here.
  Object.assign(globalThis, { __dirname: '' });
  const capstone = await loadCapstone({
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive),
  });
  const decoder = new capstone.Capstone(capstone.ARCH_ARM, capstone.MODE_THUMB | capstone.MODE_MCLASS);
  decoder.option(capstone.OPT_SYNTAX, capstone.OPT_SYNTAX_NOREGNAME);

  return (machine, firmware, { address, itState } = nextInstruction(machine)) => {
    const isWide = (machine.read(address, 2)[1] ?? 0) >= 0xe8;
    const prefix = conditionPrefix(itState);
    const bytes = [...prefix, ...machine.read(address, isWide ? 4 : 2), ...END_OF_IT_BLOCK];
    let text = '(unknown instruction)';
    decoder.disasm_iter(bytes, address - prefix.length, (decoded) => {
      if (Number(decoded.address) === address) text = `${decoded.mnemonic} ${decoded.op_str}`.trim();
      return true;
    });
    return text.replace(/(?<=^bl\w{0,2} )#(0x[\da-f]+)$/, (whole, target: string) => {
      const callee = functionAt(firmware, Number(target));
      return callee?.address === Number(target) ? callee.name : whole;
    });
  };
}
