// The user's firmware, and all that they have said about it.
import * as z from 'zod/mini';
import { platform } from '#platform';
import { coreOf } from '../../../emulator/firmware/core.ts';
import { formatOfImage } from '../../../emulator/firmware/image.ts';
import type { OwnFirmware } from '../../../lab/core/device.ts';
import type { Settings } from '../../../lab/core/experiment.ts';
import { firmwareDevice, firmwareHash } from '../../../lab/core/firmware.ts';
import type { Sources } from '../../../lab/evaluation/report/sources.ts';
import { quote } from '../../../lab/running/command-line.ts';
import { sourcesIn } from '../../scope/firmware.ts';
import { readNumber } from '../../ui/number.ts';

export interface Image {
  name: string;
  file: Uint8Array;
  hash: string;
}

/** An argument is what comes before its value in `--call`, such as `input:`, and that value. */
export const argumentSchema = z.tuple([z.string(), z.string()]);
export const callSchema = z.object({ name: z.string(), args: z.array(argumentSchema) });
export type CallDraft = z.output<typeof callSchema>;

/**
 * Each field as it was typed. The lists have an item on each line. Without a `cpu`, the file decides.
 * Without a `model`, the report tries each, and the bench takes the usual one.
 */
export const formSchema = z.object({
  calls: z.array(callSchema),
  texts: z.record(
    z.enum([
      'cpu',
      'base',
      'symbols',
      'memory',
      'stubs',
      'model',
      'noise',
      'window',
      'key',
      'input',
      'goal',
      'allow',
    ]),
    z.string(),
  ),
});
export type Form = z.output<typeof formSchema>;

export const BLANK_FORM: Form = {
  calls: [{ name: '', args: [['input:', '16']] }],
  texts: {
    cpu: '',
    base: '',
    symbols: '',
    memory: '',
    stubs: '',
    model: '',
    noise: '2',
    window: '',
    key: '',
    input: '',
    goal: '',
    allow: '',
  },
};

/** Where a Cortex-M's flash most often is. */
export const USUAL_BASE = '0x08000000';

export const imageOf = (name: string, file: Uint8Array): Image => ({ name, file, hash: firmwareHash(file) });

export async function loadExample(): Promise<{ image: Image; sources: Sources; form: Form }> {
  const args: CallDraft['args'] = [
    ['key:', '8'],
    ['input:', '16'],
    ['out:', '1'],
  ];
  return {
    image: imageOf('licence.elf', await platform.readBinary('licence/m4.elf')),
    sources: await sourcesIn('wasm/crypto/licence'),
    form: { calls: [{ name: 'licence_draft', args }], texts: { ...BLANK_FORM.texts, goal: 'output=01' } },
  };
}

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

export const allowedIn = ({ texts }: Form): string[] => linesOf(texts.allow);

export function boardOf(
  { file }: Image,
  { calls, texts }: Form,
): Required<Pick<OwnFirmware, 'calls' | 'symbols' | 'memory' | 'stubs'>> & { base?: string } {
  return {
    calls: calls
      .filter(({ name }) => name)
      .map(({ name, args }) => `${name}(${args.map((pair) => pair.join('')).join(', ')})`),
    base: formatOfImage(file) === 'raw binary' ? texts.base || USUAL_BASE : undefined,
    symbols: linesOf(texts.symbols),
    memory: linesOf(texts.memory),
    stubs: linesOf(texts.stubs),
  };
}

/** They are checked where they become an experiment. */
export function settingsOf(image: Image, form: Form): Settings {
  const { cpu, model, noise, window, key, input } = form.texts;
  return {
    device: firmwareDevice({ name: image.name, file: image.file, ...boardOf(image, form) }),
    cpu: cpu === '' ? coreOf(image.file).cpu : (cpu as Settings['cpu']),
    model: model === '' ? undefined : (model as Settings['model']),
    noise: readNumber(noise) ?? NaN,
    window: window || null,
    key: key || null,
    input: input || null,
  };
}

/** For a form that makes an experiment. */
export function reportCommand(image: Image, form: Form, traces: number | null): string {
  const { calls, base, symbols, memory, stubs } = boardOf(image, form);
  const changed = (['cpu', 'model', 'noise', 'window', 'key', 'input', 'goal'] as const).filter(
    (name) => form.texts[name] !== BLANK_FORM.texts[name],
  );
  const flags = {
    call: calls,
    base: base === undefined ? [] : [base],
    symbol: symbols,
    region: memory,
    stub: stubs,
    allow: allowedIn(form),
    traces: traces === null ? [] : [String(traces)],
    ...Object.fromEntries(
      changed.map((name) => [
        name,
        [name === 'noise' ? String(readNumber(form.texts.noise)) : form.texts[name]],
      ]),
    ),
  };
  const words = Object.entries<string[]>(flags).flatMap(([name, values]) =>
    values.flatMap((value) => [`--${name}`, value]),
  );
  // A file's name may start with a dash.
  return [
    'leaklab',
    'report',
    `./${image.name}`,
    ...words,
    '--source',
    '.',
    '--out',
    'report.html',
    '--fail-on-leak',
  ]
    .map(quote)
    .join(' ');
}
