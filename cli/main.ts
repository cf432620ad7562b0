#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { UserError } from '../common/errors.ts';
import { version } from '../package.json';
import { addAssignment } from './commands/assignment.ts';
import { addAttack } from './commands/attack.ts';
import { addCampaign } from './commands/campaign.ts';
import { addCapture } from './commands/capture.ts';
import { addCircuit } from './commands/circuit.ts';
import { addCompile } from './commands/compile.ts';
import { addConstantTime } from './commands/constant-time.ts';
import { addConvert } from './commands/convert.ts';
import { addCycles } from './commands/cycles.ts';
import { addGame } from './commands/game.ts';
import { addGarble } from './commands/garble.ts';
import { addInspect } from './commands/inspect.ts';
import { addLesson } from './commands/lesson.ts';
import { addList } from './commands/list.ts';
import { addMatrix } from './commands/matrix.ts';
import { addReport } from './commands/report.ts';
import { addRun } from './commands/run.ts';
import { addServe } from './commands/serve.ts';
import { addSnr } from './commands/snr.ts';
import { addSuccess } from './commands/success.ts';
import { addSweep } from './commands/sweep.ts';
import { addTables } from './commands/tables.ts';
import { addTvla } from './commands/tvla.ts';
import { explained } from './support/disk.ts';
import { keepHeapsSmall } from './support/heap.ts';
import { printable } from './support/report.ts';

const MISTAKE = 2;
/** Node's own status for a crash is 1, which here means that a leak was found. */
const OUR_FAULT = 3;

/** Says what went wrong, and gives the exit status. */
function complain(error: unknown): number {
  // Commander has had its say. It also ends this way after --help, with no error.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : MISTAKE;
  console.error(error instanceof UserError ? `error: ${printable(error.message)}` : error);
  return error instanceof UserError ? MISTAKE : OUR_FAULT;
}

process.on('uncaughtException', (error) => process.exit(complain(error)));
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave once it has enough.
  if (error.code !== 'EPIPE') process.exit(complain(explained(error, 'write the output')));
});
// Notes and progress are not worth the result.
process.stderr.on('error', () => undefined);

keepHeapsSmall();

const program = new Command('leaklab').version(version).enablePositionalOptions().exitOverride();
for (const add of [
  addList,
  addCompile,
  addRun,
  addCycles,
  addCapture,
  addInspect,
  addConvert,
  addAttack,
  addTvla,
  addSnr,
  addSuccess,
  addSweep,
  addConstantTime,
  addReport,
  addCampaign,
  addMatrix,
  addGame,
  addCircuit,
  addGarble,
  addTables,
  addLesson,
  addAssignment,
  addServe,
])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = complain(error);
}
