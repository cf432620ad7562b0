// The steps that prepare traces for an analysis, in the notation of `--prepare`.
import { UserError } from '../../../common/errors.ts';

interface Parameter {
  label: string;
  least: number;
  most: number;
  isWhole?: boolean;
  /** What a form offers first. One without it may be left out. */
  example?: number;
  /** What stands for it if it is left out. */
  unset?: string;
}

const position = (label: string, unset: string, example?: number): Parameter => ({
  label,
  unset,
  least: 0,
  most: 2 ** 31,
  isWhole: true,
  example,
});
const period = (example: number): Parameter => ({
  label: 'period in samples',
  least: 2.1,
  most: 1e6,
  example,
});
const REACH: Parameter = { label: 'greatest shift', least: 1, most: 10_000, isWhole: true };

const KINDS = {
  crop: { title: 'Crop', parameters: [position('from', '0', 0), position('up to', 'the end')] },
  lowpass: { title: 'Low-pass filter', parameters: [period(4)] },
  highpass: { title: 'High-pass filter', parameters: [period(200)] },
  resample: {
    title: 'Resample',
    parameters: [{ label: 'old samples to a new one', least: 0.1, most: 1e6, example: 2 }],
  },
  standardise: { title: 'Standardise each trace', parameters: [] },
  outliers: {
    title: 'Drop outliers',
    parameters: [{ label: 'standard deviations', least: 1, most: 1000, unset: '5' }],
  },
  align: {
    title: 'Align by cross-correlation',
    parameters: [
      position('pattern from', '⅛ along'),
      position('up to', '⅞ along'),
      { ...REACH, unset: '¼ trace' },
    ],
  },
  elastic: { title: 'Align elastically', parameters: [{ ...REACH, unset: '100' }] },
};

export type StepKind = keyof typeof KINDS;
export const STEP_KINDS: Record<StepKind, { title: string; parameters: Parameter[] }> = KINDS;

export interface Preparation {
  kind: StepKind;
  values: (number | undefined)[];
}

export const MOST_PREPARATIONS = 16;

/** Such as `crop:700:1500` or `align`. */
export function parsePreparation(text: string): Preparation {
  const [name = '', ...fields] = text
    .toLowerCase()
    .replace('standardize', 'standardise')
    .split(':')
    .map((field) => field.trim());
  if (!Object.hasOwn(KINDS, name))
    throw new UserError(
      `"${name}" is not a step that prepares traces. Choose from ${Object.keys(KINDS).join(', ')}.`,
    );
  const kind = name as StepKind;
  const { parameters } = STEP_KINDS[kind];
  if (fields.length > parameters.length)
    throw new UserError(
      `${kind} takes ${parameters.map(({ label }) => label).join(', ') || 'no numbers'}, so "${text}" has too many.`,
    );
  const values = parameters.map(({ label, least, most, isWhole, example }, index) => {
    const field = fields[index] ?? '';
    if (field === '' && (example ?? 0) === 0) return undefined;
    // 1.000 may be a thousand.
    const value = field === '' || (isWhole && /\.\d{3}$/.test(field)) ? NaN : Number(field);
    if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
    throw new UserError(
      `In "${text}", "${label}" must be a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}.`,
    );
  });
  return { kind, values };
}
