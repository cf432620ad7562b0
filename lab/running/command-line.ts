// A set-up as commands to paste into a shell. It may have come in a link, so none of its text may turn
// into shell syntax, or into an option of the command's own such as --out.
import { UserError } from '../../common/errors.ts';
import { findDevice } from '../catalogue.ts';
import { isAttack } from '../core/analysis.ts';
import type { Setup } from '../core/setup.ts';
import { coverageOf, USUAL_TRIES } from '../evaluation/sweep/analysis.ts';
import { familyOf } from '../evaluation/sweep/families.ts';
import { HEADER_SIZE, npyHeader } from '../traces/formats/npy.ts';
import { bytesOf } from '../traces/tables/elements.ts';
import { checkRequest } from './analyses.ts';

export const PREDICTION_FILE = 'prediction.npy';

/** Null leaves it out, and true gives it without a value. */
type Flag = [name: string, value: string | number | true | null];

/** What a command assumes unless it is told. */
const ASSUMED = { model: 'weight', noise: 2, seed: 1 };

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

export function quote(word: string): string {
  // A terminal acts on these as they are pasted, whatever quotes are around them.
  if (/\p{Cc}/u.test(word))
    throw new UserError('A setting holds a control character, so it cannot go in a command.');
  return /^[\w./:+-][\w./:+=-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * One command for each device. `traces` are the counts that each side really used, where they are not
 * the set-up's. Throws a UserError for a device, an analysis or an option that does not exist.
 */
export function commandsFor(setup: Setup, traces: number[] = []): string[] {
  const analysis = checkRequest({ ...setup, prediction: null, prepare: [] });
  const words = analysis.command ?? (isAttack(analysis) ? ['attack', analysis.name] : [analysis.name]);
  const isSweep = setup.analysis === 'sweep';
  // The attack that a success rate repeats is one of its command's words.
  const optionFlags = Object.entries(setup.options)
    .filter(([name]) => name !== 'attack')
    .flatMap(([name, text]) =>
      (analysis.options[name]?.isRepeatable ? text.split('\n') : [text]).map((value): Flag => [name, value]),
    );
  const unlessAssumed = (name: keyof typeof ASSUMED): Flag => [
    name,
    setup[name] === ASSUMED[name] ? null : setup[name],
  ];

  return setup.devices.map(({ name, switches }, side) => {
    const device = findDevice(name);
    const count = traces[side] ?? setup.traces;
    const flags: Flag[] = [
      ...Object.entries(switches)
        .filter(([name, value]) => value !== device.switches[name]?.[0])
        .map((pair): Flag => ['set', pair.join('=')]),
      ...(isSweep ? sweepFlags(setup, count ?? USUAL_TRIES) : optionFlags),
      ['cpu', setup.cpu === device.cpu ? null : setup.cpu],
      unlessAssumed('model'),
      unlessAssumed('noise'),
      ['jitter', setup.jitter],
      ['window', setup.window],
      unlessAssumed('seed'),
      ...(setup.faults ?? []).map((fault): Flag => ['fault', fault]),
      ['fault-jitter', setup.faultJitter ?? null],
      ['fault-success', setup.faultSuccess ?? null],
      ...(setup.prepare ?? []).map((step): Flag => ['prepare', step]),
      // Each run of a success rate draws its own key.
      ['key', setup.analysis === 'success' ? null : setup.key],
      ['input', analysis.takesInput ? setup.input : null],
      ['traces', analysis.traces !== undefined && !isSweep ? count : null],
      ['prediction', analysis.takesPrediction && setup.prediction !== null ? PREDICTION_FILE : null],
      ['out', setup.analysis === 'trace' ? `trace${side > 0 ? `-${side + 1}` : ''}.npy` : null],
    ];
    const given = flags.flatMap(([name, value]) =>
      value === null ? [] : [`--${name}`, ...(value === true ? [] : [String(value)])],
    );
    return ['leaklab', ...words, name, ...given].map(quote).join(' ');
  });
}

/** A tabulated prediction as an .npy file, with a row for each input and a column for each guess. */
export function predictionFile(table: Float64Array): Uint8Array<ArrayBuffer> {
  if (table.length !== 256 * 256) throw new RangeError('A prediction has 256 x 256 values.');
  const file = new Uint8Array(HEADER_SIZE + table.byteLength);
  file.set(npyHeader('<f8', [256, 256]));
  file.set(bytesOf(table), HEADER_SIZE);
  return file;
}
