// Targets of pure noise, on which no attack may claim anything.
import { splitRange } from '../../common/range.ts';
import { randomWords } from '../../emulator/testing/random-words.ts';
import { ATTACKS } from '../catalogue.ts';
import { weightOfWord } from '../statistics/limbs.ts';
import { predictionHelpers } from '../systems/aes/predictions.ts';
import { stepsOf } from './scenarios.ts';

/** Seeded numbers between 0 and 1. */
export function uniform(seed) {
  const word = randomWords(Math.imul(seed, 0x2545f491));
  return () => (word() + 0.5) / 2 ** 32;
}

const gaussian = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/** Each has the type of its samples, and draws the one at a position. */
export const NOISES = {
  'Gaussian floats': [Float32Array, gaussian],
  'heavy-tailed floats': [Float64Array, (random) => Math.tan(Math.PI * (random() - 0.5))],
  'rounded Gaussians': [Int16Array, (random) => Math.round(3 * gaussian(random))],
  'two levels': [Int16Array, (random) => Number(random() < 0.5)],
  'three levels': [Int16Array, (random) => Math.floor(3 * random())],
  'rare spikes': [Int16Array, (random) => (random() < 0.005 ? 100 : 0)],
  'mostly constant samples': [Int16Array, (random, at) => (at % 8 === 0 ? Number(random() < 0.1) : 7)],
};

/** Each says which of many random inputs a trace has. */
export const INPUTS = {
  'random inputs': (_random, row) => row,
  'four inputs': (random) => Math.floor(4 * random()),
  'half the inputs fixed': (random, row) => (random() < 0.5 ? 0 : row),
  'nearly constant inputs': (random, row) => (random() < 0.97 ? 0 : row),
  'constant inputs': () => 0,
};

/** A target over arrays in memory. */
export function arrayTarget(samples, width, inputs, outputs) {
  const traceCount = samples.length / width;
  const rows = (values, { from, to }) =>
    values.slice((from * values.length) / traceCount, (to * values.length) / traceCount);
  return {
    traceCount,
    sampleCount: width,
    inputSize: inputs.length / traceCount,
    outputSize: outputs.length / traceCount,
    hasGroups: false,
    scale: 1,
    async *capture(range) {
      for (const part of splitRange(range, 1024)) {
        const count = part.to - part.from;
        yield {
          count,
          width,
          samples: rows(samples, part),
          lengths: new Uint32Array(count).fill(width),
          inputs: rows(inputs, part),
          outputs: rows(outputs, part),
          groups: new Uint8Array(),
        };
      }
    },
  };
}

function noiseOf(noise, length, width, random) {
  const [Type, draw] = NOISES[noise];
  const samples = new Type(length);
  for (let at = 0; at < length; at++) samples[at] = draw(random, at % width);
  return samples;
}

function bytesOf(inputs, traces, random, isPin) {
  const byte = () => (isPin ? 48 + Math.floor(10 * random()) : Math.floor(256 * random()));
  const pool = Uint8Array.from({ length: 16 * Math.max(4, traces) }, byte);
  const bytes = new Uint8Array(16 * traces);
  for (let row = 0; row < traces; row++) {
    const chosen = INPUTS[inputs](random, row);
    bytes.set(pool.subarray(16 * chosen, 16 * chosen + 16), 16 * row);
  }
  return bytes;
}

const { sbox } = await predictionHelpers();
const typed = (predict) => Float64Array.from({ length: 65_536 }, (_, at) => predict(at >> 8, at & 255));

/** A second device whose first 16 samples leak the S-box's outputs, if it `leaks`, and are noise otherwise. */
function profilerOf(noise, width, random, leaks) {
  return async ({ key }) => {
    const traces = 400;
    const inputs = bytesOf('random inputs', traces, random);
    const samples = noiseOf(leaks ? 'Gaussian floats' : noise, traces * width, width, random);
    for (let at = 0; leaks && at < inputs.length; at++)
      samples[(at >> 4) * width + (at % 16)] += weightOfWord(sbox[inputs[at] ^ key[at % 16]]) - 4;
    return arrayTarget(samples, width, inputs, new Uint8Array());
  };
}

/** Each attack that guesses a byte or a digit at a time, in each of its forms. */
export const GUESSERS = {
  cpa: { name: 'cpa' },
  'cpa on distances': { name: 'cpa', options: { hypothesis: 'distance' } },
  'cpa on the XOR': { name: 'cpa', options: { intermediate: 'xor' } },
  'cpa on a rare value': {
    name: 'cpa',
    prediction: typed((input, guess) => Number(sbox[input ^ guess] === 0)),
  },
  'cpa on a skewed sum': {
    name: 'cpa',
    prediction: typed((input, guess) => sbox[(input + guess) & 255] ** 4),
  },
  dpa: { name: 'dpa' },
  'dpa on one bit': { name: 'dpa', options: { bit: '0' } },
  'cpa-last-round': { name: 'cpa-last-round' },
  'cpa-second-order': { name: 'cpa-second-order' },
  'template from a leaking device': { name: 'template', profileLeaks: true },
  'template from noise': { name: 'template' },
  'pin-cpa': { name: 'pin-cpa' },
  'cpa-last-round in hardware': { name: 'cpa-last-round', options: { hypothesis: 'hardware' } },
};

for (const { name, fitsAnyCode, active } of ATTACKS)
  if (fitsAnyCode && !active && !Object.values(GUESSERS).some((each) => each.name === name))
    GUESSERS[name] = { name };

/** Every step of one run on noise. */
export function runOnNoise(job, { guesser, noise, inputs, traces, width, pace, seed }) {
  const random = uniform(seed);
  const attack = GUESSERS[guesser];
  const known = () => bytesOf(inputs, traces, random, attack.name === 'pin-cpa');
  const target = {
    ...arrayTarget(noiseOf(noise, traces * width, width, random), width, known(), known()),
    secondDevice: { open: profilerOf(noise, width, random, attack.profileLeaks) },
  };
  return stepsOf(job, attack, target, pace);
}

/** The same target, with its second device and all else, but with noise for its samples. */
export function withNoise(target, noise, seed, level = 0) {
  return {
    ...target,
    async *capture(range, wanted) {
      const random = uniform(seed + 1000 * range.from);
      for await (const batch of target.capture(range, wanted)) {
        const samples = noiseOf(noise, batch.samples.length, batch.width, random);
        yield { ...batch, samples: samples.map((sample) => (level + sample) * target.scale) };
      }
    },
  };
}

export const hasStandingPart = ({ parts }) => parts.some(({ standsOut }) => standsOut);
export const promisesMore = ({ explanation }) => /more traces/i.test(explanation);
