// Runs what start-up code would have run before the first call.
import { formatAddress } from '../../common/format.ts';
import type { Program } from '../firmware/program.ts';
import { functionAddress, functionAt } from '../firmware/symbols.ts';
import { type Outcome, runCall, type Sampling } from './recorder.ts';

/** The usual names of reset handlers, and of the parts of C libraries that run the constructors. */
const START_UP_NAME =
  /^(reset_?handler|_start|_mainCRTStartup|__main|__libc_init_array|__cpp_initialize__aeabi_)$/i;

/** Whether one of the calls is to the firmware's own start-up code, which runs the constructors if the chip does. */
function callsStartUp({ firmware, calls }: Program): boolean {
  const endsAtStub = firmware.stubs?.some((stub) => 'action' in stub && stub.action.kind === 'end') === true;
  return calls.some(
    ({ name, args }) =>
      args.length === 0 &&
      (functionAddress(firmware, name) + 1 === firmware.startUp.resetVector ||
        START_UP_NAME.test(name) ||
        // A cipher may have a `reset` of its own. Start-up code never returns, and so needs such a stub.
        (name === 'reset' && endsAtStub)),
  );
}

/** Returns the outcome of the first unpacking or constructor that does not return. */
export function* boot(program: Program, limit: number): Sampling<Outcome | undefined> {
  const { firmware } = program;
  const { unpackings, constructors } = firmware.startUp;
  const nameOf = (address: number): string => functionAt(firmware, address)?.name ?? formatAddress(address);
  const steps = [
    ...unpackings.map(({ routine, from, to, size }) => ({
      address: routine,
      words: [from, to, size],
      where: 'while its variables were unpacked. Link it with --datacompressor=off',
    })),
    ...(callsStartUp(program) ? [] : constructors).map((address) => ({
      address,
      words: [],
      where: `in the constructor ${nameOf(address)}, which runs before the first call. A stub of that name leaves it out`,
    })),
  ];
  for (const { address, words, where } of steps) {
    program.enter({ name: nameOf(address), address, inRegisters: words, onStack: new Uint8Array() });
    const { ending, crash } = yield* runCall(program, limit);
    if (crash !== null) return { ending, crash: `${crash} (This was ${where}.)`, instructions: 0, cycles: 0 };
  }
  return undefined;
}
