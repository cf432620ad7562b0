// The script of the step in which the student combines two samples.
import { withPart } from '../scripting.ts';

export const combining = withPart(
  (part) => `const traces = await bench.read();
const means = mean(traces); // means[t] is the mean of sample t

// Gives one number whose size depends on the byte, whatever the mask is.
function combine(samples, byte) {
  const a = 358;            // the sample that leaks the mask
  const b = 183 + 8 * byte; // the sample that leaks the masked byte
  // YOUR PART: make one number out of samples[a] and samples[b].
${part}
}

// The rest is done for you: ordinary CPA, on the 16 combined numbers.
const combined = [];
for (const trace of traces) {
  const samples = [];
  for (let byte = 0; byte < 16; byte++) samples.push(combine(trace.samples, byte));
  combined.push({ input: trace.input, samples });
}
const bytes = cpa(combined, (input, guess) => weight(sbox(input ^ guess)));
plot(bytes[0].scores, { title: 'Key byte 0', x: 'guess', y: 'correlation' });
await bench.handIn(bytes.map((byte) => byte.guess));
`,
  {
    start: '  return samples[b];',
    solution: '  return (samples[a] - means[a]) * (samples[b] - means[b]);',
    mistake: '  return samples[a] + samples[b];',
  },
);
