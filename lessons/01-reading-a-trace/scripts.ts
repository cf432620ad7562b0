// The script of the step in which the student averages.
import { withPart } from '../scripting.ts';

export const averaging = withPart(
  (part) => `// Gives the power at each sample, for this input.
async function measure(input) {
  const power = new Array(bench.samples).fill(0);
  // YOUR PART: make power the mean of 64 calls.
${part}
  return power;
}

// The rest is done for you. It sets one bit of every input byte, and
// sees for each byte whether that makes the power fall.
const key = new Array(16).fill(0);
const before = await measure(new Array(16).fill(0));
const changes = [];
for (let n = 0; n < 8; n++) {
  const after = await measure(new Array(16).fill(1 << n));
  for (let byte = 0; byte < 16; byte++) {
    const t = 10 * byte + 5; // the cycle of this byte's XOR
    changes.push(after[t] - before[t]);
    if (after[t] < before[t]) key[byte] |= 1 << n;
  }
}
plot(changes, { title: 'Each of the 128 key bits', x: 'bit', y: 'change in power', dots: true });
await bench.handIn(key);
`,
  {
    start: `  const trace = await bench.call(input);
  for (let t = 0; t < bench.samples; t++) {
    power[t] += trace.samples[t];
  }`,
    solution: `  for (let call = 0; call < 64; call++) {
    const trace = await bench.call(input);
    for (let t = 0; t < bench.samples; t++) {
      power[t] += trace.samples[t] / 64;
    }
  }`,
    mistake: `  const trace = await bench.call(input);
  for (let call = 0; call < 64; call++) {
    for (let t = 0; t < bench.samples; t++) {
      power[t] += trace.samples[t] / 64;
    }
  }`,
  },
);
