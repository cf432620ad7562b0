// A set-up as commands to paste into a shell. It may have come in a link, so none of its text may turn
// into shell syntax, or into an option of the command's own such as --out.
import { UserError } from '../../common/errors.ts';
import { findAttack } from '../core/attack.ts';
import { findDevice } from '../core/device.ts';
import { bytesOf } from '../traces/tables/elements.ts';
import { HEADER_SIZE, npyHeader } from '../traces/formats/npy.ts';
import { planOf, USUAL_TRIES } from '../evaluation/sweep/analysis.ts';
import { familyOf } from '../evaluation/sweep/families.ts';
import type { Setup } from '../core/setup.ts';

export const PREDICTION_FILE = 'prediction.npy';

/** Null leaves it out, and true gives it without a value. */
type Flag = [name: string, value: string | number | true | null];

/** What a command assumes unless it is told. */
const ASSUMED = { model: 'weight', noise: 2, seed: 1 };

interface Shape {
  words: string[];
  /** The names that it takes from a set-up's options. */
  options: string[];
  /** The other settings that only some commands take. */
  takes: ('key' | 'input' | 'traces' | 'prediction')[];
}

function shapeOf(analysis: string, repeated: string): Shape {
  if (analysis === 'trace') return { words: ['run'], options: [], takes: ['key', 'input'] };
  if (analysis === 'tvla')
    return { words: ['tvla'], options: ['order', 'vary', 'sets'], takes: ['key', 'input', 'traces'] };
  if (analysis === 'game')
    return { words: ['game'], options: ['lambda', 'strategy'], takes: ['key', 'traces'] };
  if (analysis === 'garbling')
    return { words: ['garble'], options: ['by', 'tamper', 'table', 'row'], takes: ['key', 'input'] };
  if (analysis === 'constant-time') return { words: [analysis], options: ['vary'], takes: ['key'] };
  if (analysis === 'snr') return { words: ['snr'], options: ['byte'], takes: ['key', 'traces'] };
  if (analysis === 'sweep')
    return { words: ['sweep'], options: ['kind', 'coverage'], takes: ['key', 'input'] };

  const attack = findAttack(analysis === 'success' ? repeated : analysis);
  const options = Object.keys(attack.options);
  const takes: Shape['takes'] = attack.takesPrediction ? ['traces', 'prediction'] : ['traces'];
  // Each run of a success rate draws its own key.
  if (analysis === 'success')
    return { words: ['success', attack.name], options: ['runs', 'noises', ...options], takes };
  return { words: ['attack', attack.name], options, takes: ['key', ...takes] };
}

function sweepFlags(setup: Setup, tries: number): Flag[] {
  const { kind, coverage = 'positions' } = planOf(setup);
  familyOf(kind, []);
  return [
    ['kind', kind],
    [coverage, { positions: null, all: true as const, pairs: true as const, random: tries }[coverage]],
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
 * For `success`, the option `attack` names the attack to repeat.
 */
export function commandsFor(setup: Setup, traces: number[] = []): string[] {
  const { attack = 'cpa', ...chosen } = setup.options;
  const { words, options, takes } = shapeOf(setup.analysis, attack);
  const stray = Object.keys(chosen).find((name) => !options.includes(name));
  if (stray !== undefined) throw new UserError(`${setup.analysis} has no option "${stray}".`);
  const unlessAssumed = (name: keyof typeof ASSUMED): Flag => [
    name,
    setup[name] === ASSUMED[name] ? null : setup[name],
  ];

  return setup.devices.map(({ name, switches }, side) => {
    const device = findDevice(name);
    const particular = {
      key: setup.key,
      input: setup.input,
      traces: traces[side] ?? setup.traces,
      prediction: setup.prediction === null ? null : PREDICTION_FILE,
    };
    const flags: Flag[] = [
      ...Object.entries(switches)
        .filter(([name, value]) => value !== device.switches[name]?.[0])
        .map((pair): Flag => ['set', pair.join('=')]),
      ...(setup.analysis === 'sweep'
        ? sweepFlags(setup, particular.traces ?? USUAL_TRIES)
        : Object.entries(chosen)),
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
      ...takes.map((name): Flag => [name, particular[name]]),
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
