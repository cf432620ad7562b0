// The scripts of the steps in which the student writes an attack.
import { withPart } from '../scripting.ts';

export const piles = withPart(
  (part) => `const traces = await bench.read();

// Gives the difference of two piles' means, at each sample.
function differenceFor(byte, guess) {
  const ones = [];
  const zeros = [];
  for (const trace of traces) {
    const input = trace.input[byte];
    // YOUR PART: put the trace on one pile, by a bit that the guess predicts.
${part}
  }
  return difference(ones, zeros);
}

// The rest is done for you. For each byte, the highest peak wins.
const key = [];
for (let byte = 0; byte < 16; byte++) {
  const heights = [];
  for (let guess = 0; guess < 256; guess++) {
    heights.push(peak(differenceFor(byte, guess)).height);
  }
  key.push(peak(heights).position);
  if (byte === 0) plot(heights, { title: 'Key byte 0', x: 'guess', y: 'highest peak' });
}
plot(differenceFor(0, key[0]), { title: 'Its best guess', x: 'sample', y: 'difference' });
await bench.handIn(key);
`,
  {
    start: `    ones.push(trace);
    zeros.push(trace);`,
    solution: `    const value = sbox(input ^ guess);
    if (bit(value, 0) === 1) ones.push(trace);
    else zeros.push(trace);`,
    mistake: `    if (bit(input ^ guess, 0) === 1) ones.push(trace);
    else zeros.push(trace);`,
  },
);

export const innerLoop = withPart(
  (part) => `// Gives 1 if the two lists rise and fall together, and 0 if they are unrelated.
function correlation(predicted, measured) {
  const meanPredicted = mean(predicted);
  const meanMeasured = mean(measured);
  let sumXY = 0, sumXX = 0, sumYY = 0;
  for (let i = 0; i < predicted.length; i++) {
    // YOUR PART: add trace i to the three sums.
${part}
  }
  return sumXY === 0 ? 0 : sumXY / Math.sqrt(sumXX * sumYY);
}

// The rest is done for you. It tries every guess at every byte.
const traces = await bench.read();
const key = [];
for (let byte = 0; byte < 16; byte++) {
  const t = 8 * byte + 6; // the cycle of this byte's look-up
  const measured = traces.map((trace) => trace.samples[t]);
  const scores = [];
  for (let guess = 0; guess < 256; guess++) {
    const predicted = traces.map((trace) => weight(sbox(trace.input[byte] ^ guess)));
    scores.push(correlation(predicted, measured));
  }
  key.push(peak(scores).position);
  if (byte === 0) plot(scores, { title: 'Key byte 0', x: 'guess', y: 'correlation' });
}
await bench.handIn(key);
`,
  {
    start: `    const x = 0;
    const y = 0;`,
    solution: `    const x = predicted[i] - meanPredicted;
    const y = measured[i] - meanMeasured;
    sumXY += x * y;
    sumXX += x * x;
    sumYY += y * y;`,
    mistake: `    const x = predicted[i];
    const y = measured[i];
    sumXY += x * y;
    sumXX += 1;
    sumYY += 1;`,
  },
);

export const lastRound = withPart(
  (part) => `const traces = await bench.read();

// cpa tries every guess at every byte. It gives predict that byte of
// each trace's 'input', or of its 'output'.
// YOUR PART: attack the last round, and not the first.
${part}

const roundKey = bytes.map((byte) => byte.guess);
plot(bytes[0].scores, { title: 'Byte 0', x: 'guess', y: 'correlation' });
await bench.handIn(roundKey, 'last round key');
`,
  {
    start: `function predict(known, guess) {
  return weight(sbox(known ^ guess));
}
const bytes = cpa(traces, predict, 'input');`,
    solution: `function predict(known, guess) {
  return weight(invSbox(known ^ guess));
}
const bytes = cpa(traces, predict, 'output');`,
    mistake: `function predict(known, guess) {
  return weight(sbox(known ^ guess));
}
const bytes = cpa(traces, predict, 'output');`,
  },
);
