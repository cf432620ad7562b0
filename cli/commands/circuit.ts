import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { MOST_GATES } from '../../lab/systems/otp/circuits/bristol-lines.ts';
import { parseBristol } from '../../lab/systems/otp/circuits/bristol.ts';
import { CIRCUITS } from '../../lab/systems/otp/circuits/catalogue.ts';
import { type Circuit, countGates, evaluate } from '../../lab/systems/otp/circuits/circuit.ts';
import { compile, type Optimizations, sizeOf } from '../../lab/systems/otp/circuits/compiler.ts';
import { formatInstruction } from '../../lab/systems/otp/circuits/instructions.ts';
import { SEED_BYTES } from '../../lab/systems/otp/parameters.ts';
import { runGarbled } from '../../lab/systems/otp/round-trip.ts';
import { readText } from '../../lab/traces/tables/source.ts';
import { openSource } from '../support/disk.ts';
import { report, table } from '../support/report.ts';

/** Twice what the most gates need. */
const MOST_MIB = 64;
const NAMES = [...CIRCUITS.keys()].join(', ');

interface Options extends Optimizations {
  input?: bigint[];
  garble?: boolean;
  listing?: boolean;
  json?: boolean;
}

async function findCircuit(name: string): Promise<Circuit> {
  const make = CIRCUITS.get(name);
  if (make) return make();
  if (!existsSync(name))
    throw new UserError(`There is no circuit or file "${name}". The circuits are ${NAMES}.`);
  const source = openSource(name);
  if (source.size > MOST_MIB * 2 ** 20)
    throw new UserError(
      `${name} is too large. A circuit may have ${formatCount(MOST_GATES)} gates, in ${MOST_MIB} MiB.`,
    );
  return parseBristol(await readText(source));
}

function addValue(text: string, earlier: bigint[] = []): bigint[] {
  const digits = text.replace(/^\s*0x|[\s:_]/gi, '');
  if (!/^[\da-f]+$/i.test(digits)) throw new InvalidArgumentError('It must be a hexadecimal number.');
  return [...earlier, BigInt(`0x${digits}`)];
}

function checkValues({ inputWidths }: Circuit, values: bigint[]): void {
  if (values.length !== inputWidths.length)
    throw new UserError(
      `Give one --input for each of the circuit’s values: ${inputWidths.length}, not ${values.length}.`,
    );
  for (const [index, width] of inputWidths.entries())
    if ((values[index] ?? 0n) >> BigInt(width))
      throw new UserError(
        `Input ${index + 1} is too large for its ${width}-bit value. It is read as hexadecimal.`,
      );
}

async function outputsOf(
  circuit: Circuit,
  options: Options,
): Promise<{ outputs?: string[]; cycles?: number }> {
  const { input: values, garble } = options;
  if (!values && !garble) return {};
  checkValues(circuit, values ?? []);
  const { outputs, cycles } = garble
    ? await runGarbled(circuit, options, values ?? [], randomBytes(SEED_BYTES))
    : { outputs: evaluate(circuit, values ?? []), cycles: undefined };
  const digits = circuit.outputs.map(({ length }) => Math.ceil(length / 4));
  return {
    outputs: outputs.map((value, index) => value.toString(16).padStart(digits[index] ?? 0, '0')),
    cycles,
  };
}

const formatSize = (bytes: number): string =>
  bytes < 1024 ? `${bytes} bytes` : `${(bytes / 1024).toFixed(1)} KiB`;

async function run(name: string, options: Options): Promise<void> {
  const circuit = await findCircuit(name);
  const { outputs, cycles } = await outputsOf(circuit, options);
  const gates = countGates(circuit);
  const program = compile(circuit, options);
  const size = sizeOf(program);
  const widths = {
    inputWidths: circuit.inputWidths,
    outputWidths: circuit.outputs.map(({ length }) => length),
  };
  const listing = options.listing ? program.instructions.map(formatInstruction) : undefined;
  report(
    options.json,
    { ...widths, gates, ...size, outputs, cycles, listing },
    table([
      ['Bits', `${widths.inputWidths.join(' + ')} in, ${widths.outputWidths.join(' + ')} out`],
      [
        'Gates',
        `${formatCount(gates.and)} AND, ${formatCount(gates.xor)} XOR, ${formatCount(gates.not)} NOT`,
      ],
      ['Garbled tables', formatSize(size.tableBytes)],
      ['Instructions', `${formatCount(size.instructions)} (${formatSize(size.programBytes)})`],
      ['Reads, writes', `${formatCount(size.reads)}, ${formatCount(size.writes)}`],
      ['Labels in memory', `${formatCount(size.labels)} (${formatSize(size.memoryBytes)})`],
      ...(outputs ? [['Output', outputs.join(' ')]] : []),
      ...(cycles ? [['Modelled cycles', `${formatCount(cycles)} on the Cortex-M4`]] : []),
    ]),
    listing?.join('\n') ?? null,
  );
}

export function addCircuit(program: Command): void {
  program
    .command('circuit')
    .description('compile a Boolean circuit for a garbled-circuit evaluator, and give its sizes')
    .argument('<circuit>', `${NAMES}, or a file in Bristol Fashion`)
    .option('--input <hex>', 'one for each input value: evaluate the circuit in the clear', addValue)
    .option('--garble', 'garble it instead, and evaluate it on the emulated device')
    .option('--no-cache-registers', 'load and store around every gate')
    .option('--no-reuse-memory', 'give every stored label a place of its own')
    .option('--listing', 'print the program')
    .option('--json', 'print the result as JSON')
    .action(run);
}
