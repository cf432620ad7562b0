// The script of the step in which the student aims the faults.
import { withPart } from '../scripting.ts';

export const BITS_STRUCK = 32;

export const striking = withPart(
  (part) => `const [clean] = await bench.read(1); // a call with no fault

// Flips a bit of the sum at this cycle. Gives the output, in hex.
async function strike(cycle) {
  const { output } = await bench.glitch(clean.input, 'flip:point_sum:0@c:' + cycle);
  return output === null ? 'a crash' : hex(output);
}

const rightOutput = hex(clean.output);
const bits = [1]; // the leading 1 takes no turn
for (let turn = 0; turn < ${BITS_STRUCK - 1}; turn++) {
  // YOUR PART: strike this turn's sum, and push its key bit.
${part}
}

console.log('The key begins', bits.join(''));
await bench.handIn(bits, 'bits');
`,
  {
    start: `  const output = await strike(0);
  bits.push(0);`,
    solution: `  const output = await strike(41000 + turn * 42358);
  bits.push(output === rightOutput ? 0 : 1);`,
    mistake: `  const output = await strike(41000 + turn * 42358);
  bits.push(output === rightOutput ? 1 : 0);`,
  },
);
