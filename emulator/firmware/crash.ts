// Says what went wrong in a call, where, and what is likely to mend it.
import { formatAddress, formatCount } from '../../common/format.ts';
import { coreName, type Crash, LR, PC } from '../machine.ts';
import { STACK_GUARD } from './layout.ts';
import type { Program } from './program.ts';
import { describeAddress } from './symbols.ts';

function whyUnmapped({ layout }: Program, address: number): string {
  if (address < 0x1_0000)
    return 'That looks like a null pointer, or a number passed where a buffer belongs: check the arguments of the call.';
  if (address < layout.stackBottom && address >= layout.stackBottom - STACK_GUARD) {
    return 'The stack of 1 MiB has overflowed: look for endless recursion or a huge local array.';
  }
  if (address >= layout.stackTop && address < layout.stackTop + 2 ** 24) {
    return 'That is past the end of the arguments: give the call a larger buffer.';
  }
  if (
    (address >= 0x4000_0000 && address < 0x6000_0000) ||
    (address >= 0xe000_0000 && address < 0xe010_0000)
  ) {
    return `That is a peripheral register, and peripherals are not emulated. Stub it, as ${formatAddress(address)}=0, or stub the function that touches it.`;
  }
  return 'Check the pointers that the call is given, and that any function which sets them up is called first. If the chip has RAM there, add it to the memory map.';
}

function explain(program: Program, crash: Exclude<Crash, 'fetch-unmapped'>): string {
  const { faultAddress, cpu } = program.machine;
  const target = formatAddress(faultAddress);
  const core = `the ${coreName(cpu)}`;
  switch (crash) {
    case 'read-unmapped':
      return `it read ${target}, which is unmapped. ${whyUnmapped(program, faultAddress)}`;
    case 'write-unmapped':
      return `it wrote to ${target}, which is unmapped. ${whyUnmapped(program, faultAddress)}`;
    case 'write-protected':
      return `it wrote to ${target}, which is read-only flash. Pass a buffer in RAM.`;
    case 'unaligned':
      return `it made an unaligned access to ${target}, which ${core} does not allow for this instruction. Align the data, or copy it a byte at a time.`;
    case 'arm-state':
      return 'it jumped there without the Thumb bit, and a Cortex-M runs only Thumb code. Check the function pointer, or mark the assembly label with .thumb_func.';
    case 'needs-m3':
    case 'needs-m4':
      return `that instruction is undefined on ${core}; it needs an ${crash.slice(-2).toUpperCase()}. Choose that core, or compile with -mcpu=cortex-${cpu}.`;
    case 'undefined':
      return `that instruction is undefined on ${core}. It may be a trap, data, or code compiled without -mthumb -mcpu=cortex-${cpu}.`;
    case 'breakpoint':
      return 'it reached a breakpoint (bkpt). That is often a failed assertion, or semihosted output, which must be left out.';
    case 'supervisor-call':
      return 'it made a supervisor call (svc), and exceptions are not emulated. Call the code behind it directly.';
    case 'sleep':
      return 'it went to sleep (wfi or wfe), and nothing here can wake it. Call a function that does not wait for the hardware.';
  }
}

export function describeCrash(program: Program, crash: Crash): string {
  const { machine, firmware } = program;
  const place = describeAddress(firmware, machine.register(PC));
  if (crash !== 'fetch-unmapped') return `crashed at ${place}: ${explain(program, crash)}`;
  const link = machine.register(LR);

  const origin =
    link < 0xf000_0000
      ? `the link register points to ${describeAddress(firmware, link - (link % 2))}`
      : `it came from ${program.currentCall}`;
  return `crashed at ${place}: there is no code there, and ${origin}. Look for a bad function pointer or an overwritten return address.`;
}

/** After an injected fault, there is nothing in the firmware to mend. */
export const withoutAdvice = (crash: string): string => crash.replace(/\. .*/s, '.');

export function describeHang({ machine, firmware }: Program): string {
  const place = describeAddress(firmware, machine.register(PC));
  return `hung at ${place}: it had not returned after ${formatCount(machine.instructions)} instructions. It may be waiting for hardware, which a stub can stand in for; if it is only slow, raise the limit.`;
}
