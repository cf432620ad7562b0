// The script of the step in which the student reads the bits.
import { withPart } from '../scripting.ts';

export const reading = withPart(
  (part) => `// Gets the width of each dip in cycles. Gives the key's bits, the highest first.
function bitsFrom(widths) {
  // The leading 1; and a 0 for the first doubling, which has no width here.
  const bits = [1, 0];
  for (const width of widths) {
    // YOUR PART: tell a doubling from an addition, and set the bits.
${part}
  }
  return bits;
}

// The rest is done for you. It smooths one trace, and measures its dips.
const [trace] = await bench.read(1);
const power = smooth(trace, 1500);
const level = mean(power) - 2;
const widths = [];
let width = 0;
for (let t = 8000; t < power.length; t++) {
  if (power[t] >= level && width > 600) widths.push(width);
  width = power[t] < level ? width + 1 : 0;
}
plot(power.slice(0, 130000), { title: 'The trace’s start', x: 'cycle', y: 'power' });
plot(widths, { title: 'All the dips', x: 'dip', y: 'width (cycles)', dots: true });
await bench.handIn(bitsFrom(widths), 'bits');
`,
  {
    start: '    bits.push(0);',
    solution: `    if (width > 3000) bits[bits.length - 1] = 1;
    else bits.push(0);`,
    mistake: '    bits.push(width > 3000 ? 1 : 0);',
  },
);
