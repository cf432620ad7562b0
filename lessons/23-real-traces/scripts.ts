// The script of the step in which the student aligns the traces.
import { withPart } from '../scripting.ts';

export const aligning = withPart(
  (part) => `const traces = await bench.read();
const reference = traces[0].samples;

// How unlike the reference are these samples, once moved by shift?
function mismatch(samples, shift) {
  let sum = 0;
  for (let t = 80; t < 420; t++) {
    // YOUR PART: compare samples[t + shift] with reference[t].
${part}
  }
  return sum;
}

// The rest is done for you. Each trace gets the shift with the least mismatch.
const shifts = [];
for (let shift = -60; shift <= 60; shift++) shifts.push(shift);
const aligned = traces.map(({ samples, input }) => {
  const mismatches = shifts.map((shift) => mismatch(samples, shift));
  const best = shifts[mismatches.indexOf(Math.min(...mismatches))];
  return { input, samples: samples.slice(100 + best, 320 + best) };
});

const second = shifts.map((shift) => mismatch(traces[1].samples, shift));
plot(second, { title: 'The second trace', x: 'shift + 60', y: 'mismatch' });
plot(mean(aligned), { title: 'The mean, once aligned', x: 'sample', y: 'power' });
const bytes = cpa(aligned, (input, guess) => weight(sbox(input ^ guess)));
await bench.handIn(bytes.map((byte) => byte.guess));
`,
  {
    start: '    sum += 0;',
    solution: `    const gap = samples[t + shift] - reference[t];
    sum += gap * gap;`,
    mistake: '    sum += samples[t + shift] - reference[t];',
  },
);
