// Checks a leakage model that comes from outside. Each message finishes a sentence that starts with a field's name.
import * as z from 'zod/mini';
import { formatCount } from '../../common/format.ts';
import { oneOf, wholeNumber } from '../../common/validation.ts';
import { type LeakageModel, sumOfSizes, TERM_NAMES, UNITS, type WeightedTerm } from './models.ts';

/** As in native/probe/probe.h. */
export const MOST_LAG = 4;
export const MOST_TAPS = 32;

/** In leaked bits. Within these, a level fits in the probe's 32 bits at its finest: see instrument.ts. */
export const MOST_TOTAL_WEIGHT = 64;
export const MOST_BASE = 1000;

const MOST_NOISE = 1000;
export const MOST_JITTER = 1000;
const MOST_TAP = 1000;
const MOST_STEPS = 1024;

function numberFrom(least: number, most: number): z.ZodMiniNumber<number> {
  const error = `must be a number from ${least} to ${most}`;
  return z.number({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

function line(least: number, most: number): z.ZodMiniString<string> {
  const error = `must be one line of ${least} to ${formatCount(most)} characters`;
  return z
    .string({ error })
    .check(z.minLength(least, { error }), z.maxLength(most, { error }), z.regex(/^\P{Cc}*$/u, { error }));
}

function hasNoRepeats(terms: WeightedTerm[]): boolean {
  return new Set(terms.map(({ term, lag }) => `${term} ${lag}`)).size === terms.length;
}

const weightedTerm = z.strictObject(
  {
    term: oneOf(TERM_NAMES),
    weight: numberFrom(-MOST_TOTAL_WEIGHT, MOST_TOTAL_WEIGHT).check(
      z.refine((weight) => weight !== 0, { error: 'must not be 0: leave the term out' }),
    ),
    lag: wholeNumber(0, MOST_LAG),
  },
  { error: 'must have a term, a weight and a lag' },
);

const terms = z.array(weightedTerm, { error: 'must be a list of terms' }).check(
  z.minLength(1, { error: 'must list at least one term' }),
  z.refine(hasNoRepeats, { error: 'must not list a term twice at one lag' }),
  z.refine((list) => sumOfSizes(list.map(({ weight }) => weight)) <= MOST_TOTAL_WEIGHT, {
    error: `must have weights whose sizes add up to ${MOST_TOTAL_WEIGHT} at most`,
  }),
);

const pulseError = { error: `must be a list of 1 to ${MOST_TAPS} numbers` };
const pulse = z.array(numberFrom(-MOST_TAP, MOST_TAP), pulseError).check(
  z.minLength(1, pulseError),
  z.maxLength(MOST_TAPS, pulseError),
  z.refine((taps) => taps.some((tap) => tap !== 0), { error: 'must have a tap that is not 0' }),
);

export const noiseSchema = numberFrom(0, MOST_NOISE);
export const jitterSchema = wholeNumber(0, MOST_JITTER);

export const modelSchema: z.ZodMiniType<LeakageModel, LeakageModel> = z.strictObject(
  {
    name: line(1, 60),
    summary: line(0, 300),
    terms,
    bases: z.record(z.enum(UNITS), numberFrom(-MOST_BASE, MOST_BASE), {
      error: `must give a number for each of ${UNITS.join(', ')}`,
    }),
    pulse,
    steps: wholeNumber(1, MOST_STEPS),
    noise: noiseSchema,
    jitter: jitterSchema,
  },
  { error: 'must be a leakage model' },
);
