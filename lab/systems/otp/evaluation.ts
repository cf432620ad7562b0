// Runs any token on the evaluator's firmware.
import { platform } from '#platform';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { parseCall } from '../../../emulator/firmware/call.ts';
import { parseElf } from '../../../emulator/firmware/elf.ts';
import { Program } from '../../../emulator/firmware/program.ts';
import { type Cpu, Machine } from '../../../emulator/machine.ts';
import { runCall } from '../../../emulator/tracing/recorder.ts';
import { type Label, type Status, STATUSES } from '../../../wasm/crypto/otp/otp.ts';
import { loadModule } from '../../platform/binaries.ts';
import type { Design } from './design.ts';
import { bytesFor, evaluatorCall } from './parameters.ts';
import { plugIn } from './port.ts';
import type { Token } from './token.ts';

/** What the 128 KiB of RAM holds, beside the evaluator's own variables and its stack. */
const MOST_LABELS = 8000;

export interface Evaluation {
  status: Status;
  output: Uint8Array;
  /** The outputs' labels, for the sender's check. */
  labels: Label[];
  cycles: number;
}

/** The firmware, with room for this design. */
export async function loadEvaluator(
  { receiverBits, outputBits, program }: Design,
  cpu: Cpu,
): Promise<Program> {
  if (program.slotCount > MOST_LABELS)
    throw new UserError(
      `The device has room for ${formatCount(MOST_LABELS)} labels, and this program needs ${formatCount(program.slotCount)}.`,
    );
  const machine = await Machine.open(await loadModule('emulator'), cpu);
  const call = evaluatorCall(Math.max(1, bytesFor(receiverBits)), bytesFor(outputBits), program.slotCount);
  return new Program(machine, parseElf(await platform.readBinary(`otp/${cpu}.elf`)), [parseCall(call)]);
}

export function evaluateOnDevice(evaluator: Program, token: Token, input: Uint8Array): Evaluation {
  const { machine } = evaluator;
  const port = plugIn(machine, token);
  const output = new Uint8Array(bytesFor(token.design.outputBits));
  evaluator.fill('input', input);
  evaluator.start(0);
  const call = runCall(evaluator, Infinity);
  let step = call.next();
  while (!step.done) step = call.next();
  if (step.value.crash !== null) throw new Error(`The evaluator ${step.value.crash}`);
  evaluator.collect('out', output);
  return {
    status: STATUSES[machine.register(0)] as Status,
    output,
    labels: port.returned,
    cycles: step.value.cycles,
  };
}
