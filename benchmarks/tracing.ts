// Tracing, beside native Unicorn with a hook in C and with one in Python.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toHex } from '../common/hex.ts';
import { parseElf } from '../emulator/firmware/elf.ts';
import { asCall, runNative } from '../emulator/testing/native.ts';
import { compileProgram } from '../emulator/testing/programs.ts';
import { inEachBrowser } from './browsers.ts';
import { inScratchFolder, median, medians, metered, type Row, runPeer } from './measure.ts';

const WORKLOADS = {
  multiply: 'multi-precision arithmetic',
  aes: 'AES',
  unrolled: 'a long unrolled routine',
  branchy: 'branchy code',
} as const;
const INSTRUCTIONS = 60e6;

/** A hook in Python would take minutes over the whole. */
const PYTHON_SHARE = 1 / 1000;

interface Ran {
  return: number;
  instructions: number;
  seconds: number;
}

interface Workload {
  title: string;
  file: Uint8Array;
  call: string;
  instructions: number;
  /** Instructions a second, by the table's column. */
  rates: Record<string, number>;
}

function runCommand(path: string, call: string, ...options: string[]): Ran {
  const out = `${path}.npy`;
  const { result, seconds } = metered([
    'run',
    path,
    '--call',
    call,
    '--model',
    'distance',
    '--out',
    out,
    ...options,
  ]);
  rmSync(out);
  return { ...(result as Ran), seconds };
}

function runWithPythonHook({ regions, registers }: ReturnType<typeof asCall>): Ran {
  const mapped = regions.map(({ address, bytes }) => ({ address, bytes: toHex(bytes) }));
  return runPeer('with_python_hook.py', [], { input: JSON.stringify({ regions: mapped, registers }) }) as Ran;
}

async function compareInNode(name: keyof typeof WORKLOADS, folder: string): Promise<Workload> {
  const file = compileProgram(name, ['-O2']);
  const path = join(folder, `${name}.elf`);
  writeFileSync(path, file);
  const rounds = Math.round((100 * INSTRUCTIONS) / runCommand(path, 'run(100)').instructions);
  const call = `run(${rounds})`;
  const few = Math.ceil(rounds * PYTHON_SHARE);
  const { instructions, return: returned } = runCommand(path, call);
  const check = (theirs: number | undefined, ours: number): void => {
    if (theirs !== ours) throw new Error(`${name} gives another result than on native Unicorn.`);
  };

  const python = runWithPythonHook(asCall(parseElf(file), 'run', [few]));
  check(python.return, runCommand(path, `run(${few})`).return);
  const { regions, registers } = asCall(parseElf(file), 'run', [rounds]);
  const { native, startUp, quiet, noisy } = await medians({
    native() {
      const [ran] = runNative('m4', regions, [registers], true);
      check(ran?.registers[0], returned);
      return ran?.seconds ?? NaN;
    },
    // It stops after one instruction, before any code has been compiled for speed.
    startUp: () => runCommand(path, call, '--limit', '1').seconds,
    quiet: () => runCommand(path, call, '--noise', '0').seconds,
    noisy: () => runCommand(path, call, '--noise', '2').seconds,
  });
  const rates = {
    'C hook': instructions / native,
    'Python hook': python.instructions / python.seconds,
    'Node, no noise': instructions / (quiet - startUp),
    Node: instructions / (noisy - startUp),
  };
  return { title: WORKLOADS[name], file, call, instructions, rates };
}

function rowOf({ title, rates }: Pick<Workload, 'title' | 'rates'>): Row {
  const cells = Object.entries(rates).map(([column, rate]): [string, string] => {
    const ratio = rate / (rates['C hook'] ?? NaN);
    return [
      column,
      `${(rate / 1e6).toPrecision(3)}${column.endsWith('hook') ? '' : ` (${ratio.toFixed(1)}x)`}`,
    ];
  });
  return { Firmware: title, ...Object.fromEntries(cells) };
}

export async function benchTracing(): Promise<Row[]> {
  const workloads: Workload[] = [];
  await inScratchFolder(async (folder) => {
    for (const name of Object.keys(WORKLOADS) as (keyof typeof WORKLOADS)[])
      workloads.push(await compareInNode(name, folder));
  });
  await inEachBrowser(async (tab, browser) => {
    for (const { file, call, instructions, rates } of workloads)
      rates[browser] = instructions / (await median(() => tab.call('timeTracing', [...file], call, 2)));
  });
  const means = Object.keys(workloads[0]?.rates ?? {}).map((column): [string, number] => [
    column,
    workloads.reduce((product, { rates }) => product * (rates[column] ?? NaN), 1) ** (1 / workloads.length),
  ]);
  return [...workloads, { title: 'geometric mean', rates: Object.fromEntries(means) }].map(rowOf);
}
