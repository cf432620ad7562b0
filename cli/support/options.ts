// The options that several commands share.
import { type Command, InvalidArgumentError } from 'commander';
import { formatCount } from '../../common/format.ts';
import { hasThousandsPoint, readDecimal } from '../../common/typed-numbers.ts';
import { type Cpu, CPUS } from '../../emulator/machine.ts';
import { MODEL_NAMES, type ModelName } from '../../emulator/tracing/models.ts';
import { MOST_TRACES } from '../../lab/core/experiment.ts';
import { MOST_WORKERS } from '../../lab/workers/pool.ts';

/** Options that make sense only for a device, since a file's traces are already made. */
interface DeviceOptions {
  call?: string[];
  base?: string;
  symbol?: string[];
  region?: string[];
  stub?: string[];
  set?: string[];
  cpu?: Cpu;
  key?: string;
  input?: string;
  model?: ModelName;
  noise?: number;
  jitter?: number;
  limit?: number;
  fault?: string[];
  faultJitter?: number;
  faultSuccess?: number;
}

export interface SharedOptions extends DeviceOptions {
  window?: string;
  seed?: number;
  traces?: number;
  prepare?: string[];
  workers?: number;
  json?: boolean;
}

export const DEVICE_OPTIONS = [
  'call',
  'base',
  'symbol',
  'region',
  'stub',
  'set',
  'cpu',
  'key',
  'input',
  'model',
  'noise',
  'jitter',
  'limit',
  'fault',
  'faultJitter',
  'faultSuccess',
] as const;

/** The exit status under --fail-on-leak. */
export const LEAK_FOUND = 1;

function parseNumber(text: string): number {
  const value = readDecimal(text);
  if (Number.isFinite(value)) return value;
  throw new InvalidArgumentError(
    text.includes(',') ? 'Write the number without a comma, like 10000 or 0.5.' : 'It must be a number.',
  );
}

function parseCount(text: string): number {
  if (hasThousandsPoint(text)) throw new InvalidArgumentError('Write the number without a point, like 1000.');
  return parseNumber(text);
}

export function wholeNumberIn(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseCount(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${formatCount(least)} to ${formatCount(most)}.`,
    );
  };
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const lowerCase = (value: string): string => value.toLowerCase();

export function addWorkersOption(command: Command): Command {
  return command.option(
    '--workers <count>',
    'threads to use (default: one for each core, up to 8)',
    wholeNumberIn(1, MOST_WORKERS),
  );
}

/** Those that need no device. */
export function addRunningOptions(command: Command): Command {
  command.option(
    '--seed <number>',
    'decides everything that is random (default: 1; for a capture without --key, a fresh one)',
    parseCount,
  );
  return addWorkersOption(command).option('--json', 'print the result as JSON');
}

/** The calls into the user's firmware, and what its board has. */
export function addBoardOptions(command: Command): Command {
  return command
    .option(
      '--call <call>',
      "a call into your firmware, like 'encrypt(input:16)'; the last is measured",
      repeated,
    )
    .option('--base <address>', 'where a raw binary is loaded')
    .option(
      '--symbol <name=address>',
      'a function or a variable that the firmware file does not name',
      repeated,
    )
    .option('--region <address:size>', 'more RAM, like 0x10000000:64K', repeated)
    .option('--stub <stub>', 'a stand-in, like uart_send, get_random=random or 0x40004400=0xc0', repeated);
}

/** How the traces are measured. */
export function addProbeOptions(command: Command, usualModel = 'weight'): Command {
  return command
    .option(
      '--model <name>',
      `the leakage model: ${MODEL_NAMES.join(', ')} (default: ${usualModel})`,
      lowerCase,
    )
    .option('--noise <sigma>', 'Gaussian noise, in leaked bits (default: 2)', parseNumber)
    .option(
      '--jitter <cycles>',
      'the most by which the trigger is late (default: 1 under bench, else 0)',
      parseCount,
    )
    .option('--window <window>', "a function's name, or FROM:TO in modelled cycles");
}

export function addSharedOptions(command: Command, usualModel = 'weight'): Command {
  addBoardOptions(command)
    .option('--set <name=value>', "one of the device's switches", repeated)
    .option(
      '--cpu <core>',
      `${CPUS.join(', ')} (default: the device's own, or what the ELF file was built for)`,
      lowerCase,
    )
    .option('--key <hex>', "the device's key; for a PIN, also its digits (default: the seed picks one)");
  addProbeOptions(command, usualModel)
    .option('--limit <instructions>', 'a call has hung after this many (default: 2000000000)', parseCount)
    .option('--fault <fault>', 'a fault in every measured call, like skip@i:120 or flip:r0:7@c:300', repeated)
    .option(
      '--fault-jitter <count>',
      'the most by which the glitcher is early or late (default: 0)',
      parseCount,
    )
    .option(
      '--fault-success <share>',
      'the share of faults that take effect, 0 to 1 (default: 1)',
      parseNumber,
    );
  return addRunningOptions(command);
}

export function addTracesOption(command: Command, help: string): Command {
  return command.option('--traces <count>', help, wholeNumberIn(1, MOST_TRACES));
}
