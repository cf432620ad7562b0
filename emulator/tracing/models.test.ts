import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { sumOf } from '../../common/arrays.ts';
import { validate } from '../../common/validation.ts';
import { load, only, record } from '../testing/harness.ts';
import { modelSchema, MOST_BASE, MOST_LAG, MOST_TAPS, MOST_TOTAL_WEIGHT } from './model-schema.ts';
import {
  hypothesisFor,
  isSmeared,
  MODEL_NAMES,
  MODELS,
  sampleScale,
  smearOf,
  TERM_NAMES,
  termsOf,
  UNITS,
} from './models.ts';
import { Activities, signalTerms } from './terms.ts';

/** Every unit, each term at its most, and each way in which a cycle comes to be: skipped, misaligned, waiting. */
const ASSORTED = `
  push {r4, r5, r6, lr}; mov r4, r1; stm r0, {r1, r2, r3}
  1: ldm r0, {r2, r3, r5}; umlal r2, r3, r5, r4; strd r2, r3, [r0]; ldr r5, [r0, #1]; udiv r6, r5, r4
  lsls r6, r4, #31; ite eq; addeq r5, r2; strbne r3, [r0, #8]
  ldrex r6, [r0]; strex r6, r5, [r0]; strex r6, r2, [r0]; str r3, [r0, #4]!; ldr r6, [r0], #-4
  mvn r6, #0; smull r2, r3, r6, r4; subs r4, #1; bne 1b
  pop {r4, r5, r6, pc}`;
const callOf = (rounds) => `main(buf:memory:16, ${rounds}, 0x89abcdef, 0x55aa33cc)`;

const basesOf = (baseOf) => Object.fromEntries(UNITS.map((unit, number) => [unit, baseOf(number)]));
const withTerms = (...terms) => ({
  ...MODELS.weight,
  terms: terms.map(([term, weight, lag = 0]) => ({ term, weight, lag })),
});

/** Each cycle's unit and counts, from one recording for each that has no lag, no pulse and no arithmetic. */
function countsIn(program, options) {
  const under = (model) => record(program, { ...options, model }).samples;
  return {
    units: under({ ...MODELS.weight, terms: [], bases: basesOf((number) => number) }),
    counts: Object.fromEntries(TERM_NAMES.map((term) => [term, under(only(term))])),
  };
}

/** The naive twin of the probe and the instrument. */
function signalOf({ units, counts }, { terms, bases, pulse }) {
  const levels = units.map((unit) => bases[UNITS[unit]]);
  for (const { term, weight, lag } of terms)
    for (let cycle = lag; cycle < levels.length; cycle++) levels[cycle] += weight * counts[term][cycle - lag];
  const size = pulse.reduce((sum, tap) => sum + Math.abs(tap), 0);
  return levels.map((_, cycle) =>
    pulse.reduce((sum, tap, back) => sum + (tap / size) * levels[Math.max(0, cycle - back)], 0),
  );
}

/** Within half a step, and what the probe's fixed point loses. */
function expectRounded(samples, signal, model) {
  expect(samples).toHaveLength(signal.length);
  const worst = samples.reduce((most, sample, at) => Math.max(most, Math.abs(sample - signal[at])), 0);
  expect(worst).toBeLessThan(0.5 / sampleScale(model, 0) + 0.002);
}

function finish(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

const nonZero = (most) =>
  fc.integer({ min: -1000 * most, max: 1000 * most }).map((number) => (number || 1000) / 1000);
const anyModel = fc
  .record({
    terms: fc.uniqueArray(
      fc.record({ term: fc.constantFrom(...TERM_NAMES), weight: nonZero(3), lag: fc.nat(MOST_LAG) }),
      { minLength: 1, selector: ({ term, lag }) => term + lag },
    ),
    bases: fc.record(basesOf(() => nonZero(20))),
    pulse: fc.oneof(
      ...[1, 5, MOST_TAPS].map((maxLength) => fc.array(nonZero(2), { minLength: 1, maxLength, size: 'max' })),
    ),
    steps: fc.constantFrom(3, 64, 1024),
  })
  .map((parts) => modelSchema.parse({ ...MODELS.weight, ...parts }));

const anyView = fc.record({
  window: fc.constantFrom({ from: 0, to: Infinity }, { from: 7, to: 60 }, { from: 40, to: 43 }),
  lateness: fc.constantFrom(0, 1, 6),
});

it('a lag delays a term, which may also come on time', async () => {
  const program = await load('movs r1, #7; nop; nop; nop; bx lr');
  const model = { ...withTerms(['weight', 1], ['weight', -2, 2]), bases: basesOf(() => 0) };
  expect(record(program, { model }).samples.slice(0, 4)).toEqual([3, 0, -6, 0]);
});

describe.each(['m3', 'm4'])('any model on the %s', (cpu) => {
  let program;
  beforeAll(async () => {
    program = await load(ASSORTED, { cpu, call: callOf(3) });
  });

  it('gives the samples of its naive twin, in any window and with a late trigger', () => {
    fc.assert(
      fc.property(anyModel, anyView, (model, view) => {
        const { samples } = record(program, { ...view, model });
        expectRounded(samples, signalOf(countsIn(program, view), model), model);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('has samples that are the sum of the terms that they are taken apart into', () => {
    fc.assert(
      fc.property(anyModel, anyView, (model, view) => {
        const { samples, recorded } = record(program, { ...view, model });
        program.start(0);
        const activities = finish(Activities.open(program.machine, recorded));
        const origin = Math.min(recorded.to, recorded.from + view.lateness);
        const sums = samples.map((_, position) => {
          const cycle = origin + position;
          const recent = activities.during({ from: Math.max(origin, cycle - smearOf(model)), to: cycle + 1 });
          return sumOf(signalTerms(finish(recent), model).map(({ value }) => value));
        });
        expectRounded(samples, sums, model);
      }),
      { seed: 2, numRuns: 15 },
    );
  });
});

it('lags and a long pulse run on unbroken through a long trace', async () => {
  const program = await load(ASSORTED, { call: callOf(1500) });
  const counts = countsIn(program, {});
  expect(counts.units.length).toBeGreaterThan(3 * 2 ** 14);
  const model = {
    ...withTerms(['weight', 0.82], ['weight', 0.75, 1], ['memoryBus', 1.28, MOST_LAG], ['distance', 0.4, 2]),
    pulse: Array.from({ length: MOST_TAPS }, (_, back) => 0.6 ** back - 0.02),
  };
  expectRounded(record(program, { model }).samples, signalOf(counts, model), model);
});

it.each([1, -1])('nothing overflows or clips at the limits, with the sign %i', async (sign) => {
  const program = await load('umull r2, r3, r0, r0; mvn r2, #0; smull r2, r3, r2, r1; bx lr', {
    call: 'main(0xffffffff, 1)',
  });
  const model = modelSchema.parse({
    ...withTerms(['weight', sign * MOST_TOTAL_WEIGHT]),
    bases: basesOf(() => sign * (MOST_BASE - 0.1)),
    steps: 1024,
  });
  const counts = countsIn(program, {});
  expect(Math.max(...counts.counts.weight)).toBe(64);
  expectRounded(record(program, { model }).samples, signalOf(counts, model), model);
});

describe('what a model says of itself', () => {
  it.each([
    ['weight', ['weight'], false, 'weight'],
    ['distance', ['distance'], false, 'distance'],
    ['bench', TERM_NAMES, true, 'weight'],
  ])('%s', (name, ...expected) => {
    const model = MODELS[name];
    expect([termsOf(model), isSmeared(model), hypothesisFor(model)]).toEqual(expected);
  });

  it('goes by its data, and not by its name', () => {
    const model = withTerms(['distance', -0.7, 2], ['weight', 1], ['distance', 0.6]);
    expect(termsOf(model)).toEqual(['weight', 'distance']);
    expect(hypothesisFor(model)).toBe('distance');
    expect(isSmeared(model)).toBe(true);
    expect(smearOf({ ...model, pulse: [2, 1] })).toBe(3);
  });
});

describe('the schema', () => {
  it.each(MODEL_NAMES)('takes %s back from JSON as it was', (name) => {
    expect(modelSchema.parse(JSON.parse(JSON.stringify(MODELS[name])))).toStrictEqual(MODELS[name]);
  });

  it.each([
    [withTerms(), '"terms" must list at least one term'],
    [withTerms(['glitch', 1]), '"terms.0.term" must be one of weight, distance'],
    [withTerms(['weight', 0]), '"terms.0.weight" must not be 0'],
    [withTerms(['weight', NaN]), '"terms.0.weight" must be a number from -64 to 64'],
    [withTerms(['weight', 1, -1]), '"terms.0.lag" must be a whole number from 0 to 4'],
    [withTerms(['weight', 1, 5]), '"terms.0.lag" must be a whole number from 0 to 4'],
    [withTerms(['weight', 1], ['weight', 2]), 'must not list a term twice at one lag'],
    [withTerms(['weight', 40], ['distance', -40]), 'sizes add up to 64 at most'],
    [{ terms: [3] }, '"terms.0" must have a term, a weight and a lag'],
    [{ bases: { idle: 1 } }, '"bases.alu" must be a number from -1000 to 1000'],
    [{ bases: [] }, '"bases" must give a number for each of idle, alu'],
    [{ pulse: [] }, '"pulse" must be a list of 1 to 32 numbers'],
    [{ pulse: Array(33).fill(1) }, '"pulse" must be a list of 1 to 32 numbers'],
    [{ pulse: [0, 0] }, '"pulse" must have a tap that is not 0'],
    [{ steps: 0 }, '"steps" must be a whole number from 1 to 1,024'],
    [{ noise: -1 }, '"noise" must be a number from 0 to 1000'],
    [{ jitter: 0.5 }, '"jitter" must be a whole number from 0 to 1,000'],
    [{ name: 'two\nlines' }, '"name" must be one line of 1 to 60 characters'],
    [{ filters: true }, 'There is no setting "filters"'],
  ])('names what is wrong: %#', (change, message) => {
    expect(() => validate(modelSchema, { ...MODELS.weight, ...change })).toThrow(message);
  });
});
