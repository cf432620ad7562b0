#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { UserError } from '../emulator/errors.ts';
import { version } from '../package.json';
import { addAssignment } from './commands/assignment.ts';
import { addAttack } from './commands/attack.ts';
import { addCampaign } from './commands/campaign.ts';
import { addCapture } from './commands/capture.ts';
import { addCircuit } from './commands/circuit.ts';
import { addConstantTime } from './commands/constant-time.ts';
import { addConvert } from './commands/convert.ts';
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
import { printable } from './report.ts';

const MISTAKE = 2;

const program = new Command('leaklab').version(version).enablePositionalOptions().exitOverride();
for (const add of [
  addList,
  addRun,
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
  if (error instanceof UserError) console.error(`error: ${printable(error.message)}`);
  else if (!(error instanceof CommanderError)) throw error;
  // Commander has had its say. It also ends this way after --help, with no error.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : MISTAKE;
}
