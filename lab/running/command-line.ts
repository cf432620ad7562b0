// A set-up as commands to paste into a shell. It may have come in a link, so none of its text may turn
// into shell syntax, or into an option of the command's own such as --out.
import { UserError } from '../../common/errors.ts';
import { isAttack } from '../core/analysis.ts';
import { type CodeEntry, type DeviceEntry, hasCode, isOwn, type Setup } from '../core/setup.ts';
import { coverageOf, USUAL_TRIES } from '../evaluation/sweep/analysis.ts';
import { familyOf } from '../evaluation/sweep/families.ts';
import { HEADER_SIZE, npyHeader } from '../traces/formats/npy.ts';
import { bytesOf } from '../traces/tables/elements.ts';
import { checkRequest } from './analyses.ts';
import { ownAttack } from './scripting/analysis.ts';
import { deviceOf, secretsOf } from './setups.ts';

export const PREDICTION_FILE = 'prediction.npy';

/** Null leaves it out, and true gives it without a value. */
type Flag = [name: string, value: string | number | true | null];

/** What a command assumes unless it is told. */
const ASSUMED = { model: 'weight', noise: 2, seed: 1 };

const repeated = (name: string, values: string[] = []): Flag[] => values.map((value) => [name, value]);

function sweepFlags(setup: Setup, tries: number): Flag[] {
  const { kind = 'skip', goal = null } = setup.options;
  const coverage = coverageOf(setup) ?? 'positions';
  familyOf(kind, []);
  return [
    ['kind', kind],
    [coverage, { positions: null, all: true as const, pairs: true as const, random: tries }[coverage]],
    ['goal', goal],
  ];
}

function quote(word: string): string {
  // A terminal acts on these as they are pasted, whatever quotes are around them.
  if (/\p{Cc}/u.test(word))
    throw new UserError('A setting holds a control character, so it cannot go in a command.');
  return /^[\w./:+-][\w./:+=-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

const elfOf = ({ name }: DeviceEntry): string => name.replace(/\.\w+$/, '.elf');

/** What builds the entry's own C, once its files have been saved. */
function compileCommand(entry: CodeEntry, { cpu }: Setup): string {
  const { files, level } = entry.code;
  const sources = Object.keys(files).filter((path) => path.endsWith('.c'));
  const words = [
    'leaklab',
    'compile',
    ...sources,
    '--out',
    elfOf(entry),
    ...(cpu ? ['--cpu', cpu] : []),
    `-O${level}`,
  ];
  return words.map((word) => (word.startsWith('-') ? word : quote(word))).join(' ');
}

/** `words` come before the device. */
function commandOn(entry: DeviceEntry, words: string[], flags: Flag[]): string {
  const { name, switches, firmware } = entry;
  const device = deviceOf(entry);
  const { calls, base = null, symbols, memory, stubs } = device.own ?? {};
  const changed = Object.entries(switches).filter(([each, value]) => value !== device.switches[each]?.[0]);
  const deviceFlags: Flag[] = [
    ...repeated(
      'set',
      changed.map((pair) => pair.join('=')),
    ),
    ...repeated('call', calls),
    ['cpu', firmware?.cpu ?? null],
    ['base', base],
    ...repeated('symbol', symbols),
    ...repeated('region', memory),
    ...repeated('stub', stubs),
  ];
  const given = [...deviceFlags, ...flags].flatMap(([flag, value]) =>
    value === null ? [] : [`--${flag}`, ...(value === true ? [] : [String(value)])],
  );
  // A file's name may start with a dash.
  const subject = entry.code ? elfOf(entry) : firmware ? `./${name}` : name;
  return ['leaklab', ...words, subject, ...given].map(quote).join(' ');
}

function measurementFlags(setup: Setup, model: string | null): Flag[] {
  return [
    ['model', model],
    ['noise', setup.noise === ASSUMED.noise ? null : setup.noise],
    ['jitter', setup.jitter],
    ['window', setup.window],
    ['seed', setup.seed === ASSUMED.seed ? null : setup.seed],
  ];
}

/** The report on a set-up's firmware, for a CI job. Without a `model`, the report tries each. */
export function reportCommand(
  setup: Setup,
  plan: { model?: string; goal?: string; allow: string[] },
): string {
  return commandOn(
    setup.devices[0] as DeviceEntry,
    ['report'],
    [
      ...repeated('allow', plan.allow),
      ['traces', setup.traces],
      ...measurementFlags(setup, plan.model ?? null),
      ['key', setup.key],
      ['input', setup.input],
      ['goal', plan.goal ?? null],
      ['source', '.'],
      ['out', 'report.html'],
      ['fail-on-leak', true],
    ],
  );
}

/**
 * One command for each device, after one that compiles any C of the user's own.
 * `traces` are the counts that each side really used, where they are not
 * the set-up's. Throws a UserError for a device, an analysis or an option that does not exist.
 */
export function commandsFor(setup: Setup, traces: number[] = []): string[] {
  const analysis = checkRequest({ ...setup, prediction: null, prepare: [] });
  if (analysis.name === ownAttack.name)
    throw new UserError('The command runs no script. Save it as a program for Node.');
  const written = setup.devices.filter(hasCode);
  if (written.length > 1 || !written.every(isOwn))
    throw new UserError(
      'The command runs no edited device. Save its ELF in the workshop, and test that as firmware of your own.',
    );
  const words = analysis.command ?? (isAttack(analysis) ? ['attack', analysis.name] : [analysis.name]);
  const isSweep = setup.analysis === 'sweep';
  // The attack that a success rate repeats is one of its command's words.
  const optionFlags = Object.entries(setup.options)
    .filter(([name]) => name !== 'attack')
    .flatMap(([name, text]) =>
      repeated(name, analysis.options[name]?.isRepeatable ? text.split('\n') : [text]),
    );

  const commands = setup.devices.map((entry, side) => {
    const { key, input } = secretsOf(setup, entry);
    const count = traces[side] ?? setup.traces;
    return commandOn(entry, words, [
      ...(isSweep ? sweepFlags(setup, count ?? USUAL_TRIES) : optionFlags),
      ['cpu', entry.firmware || setup.cpu === deviceOf(entry).cpu ? null : setup.cpu],
      ...measurementFlags(setup, setup.model === ASSUMED.model ? null : setup.model),
      ...repeated('fault', setup.faults),
      ['fault-jitter', setup.faultJitter ?? null],
      ['fault-success', setup.faultSuccess ?? null],
      ...repeated('prepare', setup.prepare),
      // Each run of a success rate draws its own key.
      ['key', setup.analysis === 'success' ? null : key],
      ['input', analysis.takesInput ? input : null],
      ['traces', analysis.traces !== undefined && !isSweep ? count : null],
      ['prediction', analysis.takesPrediction && setup.prediction !== null ? PREDICTION_FILE : null],
      ['out', setup.analysis === 'trace' ? `trace${side > 0 ? `-${side + 1}` : ''}.npy` : null],
    ]);
  });
  return [...written.map((entry) => compileCommand(entry, setup)), ...commands];
}

/** A tabulated prediction as an .npy file, with a row for each input and a column for each guess. */
export function predictionFile(table: Float64Array): Uint8Array<ArrayBuffer> {
  if (table.length !== 256 * 256) throw new RangeError('A prediction has 256 x 256 values.');
  const file = new Uint8Array(HEADER_SIZE + table.byteLength);
  file.set(npyHeader('<f8', [256, 256]));
  file.set(bytesOf(table), HEADER_SIZE);
  return file;
}
