// The script of the step in which the student predicts the ladder's numbers.
import { withPart } from '../scripting.ts';

export const BITS_GUESSED = 12;
export const STEP_CYCLES = 5813;

export const contests = withPart(
  (part) => `// A number that ends in n is a BigInt, which can have any size.
const PRIME = 2n ** 448n - 2n ** 224n - 1n;
const mod = (number) => ((number % PRIME) + PRIME) % PRIME;

// low is mP and high is (m+1)P, where m is the bits so far. Each has a .X and a .Z.
// Gives a number that the device computes only if the next bit is guess.
function predict(low, high, guess) {
  // YOUR PART: return a number from the doubling that this guess implies.
${part}
}

// The rest is done for you. First, the device's own step, for a known bit.
function advance({ low, high, x }, keyBit) {
  const da = (high.X - high.Z) * (low.X + low.Z);
  const cb = (high.X + high.Z) * (low.X - low.Z);
  const sum = { X: mod((da + cb) ** 2n), Z: mod(x * (da - cb) ** 2n) };
  const { X, Z } = keyBit === 0 ? low : high;
  const aa = (X + Z) ** 2n, bb = (X - Z) ** 2n;
  const twice = { X: mod(aa * bb), Z: mod((aa - bb) * (aa + 39081n * (aa - bb))) };
  return keyBit === 0 ? { low: twice, high: sum, x } : { low: sum, high: twice, x };
}

const traces = await bench.read();
let ladders = traces.map((trace) => {
  const x = BigInt('0x' + hex(trace.input.toReversed()));
  return { low: { X: 1n, Z: 0n }, high: { X: x, Z: 1n }, x };
});

// For each bit, a contest: whose lowest 32-bit word is in the step's power?
const bits = [1];
const scores = { 'guess 0': [], 'guess 1': [] };
for (let step = 1; step < ${BITS_GUESSED}; step++) {
  ladders = ladders.map((ladder) => advance(ladder, bits[step - 1]));
  const power = traces.map((trace) => trace.samples.subarray(step * ${STEP_CYCLES}, (step + 1) * ${STEP_CYCLES}));
  const [zero, one] = [0, 1].map((guess) => {
    const predictions = ladders.map(({ low, high }) => weight(mod(predict(low, high, guess)) % 2n ** 32n));
    return peak(correlate(power, predictions)).height;
  });
  scores['guess 0'].push(zero);
  scores['guess 1'].push(one);
  bits.push(one > zero ? 1 : 0);
}
plot(scores, { title: 'The contests', x: 'contest', y: 'best correlation', dots: true });
await bench.handIn(bits, 'bits');
`,
  {
    start: '  return low.X;',
    solution: `  const point = guess === 0 ? low : high;
  return mod((point.X + point.Z) ** 2n);`,
    mistake: `  const point = guess === 0 ? high : low;
  return mod((point.X + point.Z) ** 2n);`,
  },
);
