/** An attack script for a ladder whose steps take `step` cycles, and which makes its swap's mask at `mask` in each. */
export const swapStarter = (bits: number, step: number, mask: number): string =>
  `// Reads the plain ladder's key from one trace. Each step begins with a swap,
// whose mask has 32 bits set or none. Other code needs other numbers here.
const STEP = ${step};
const MASK = ${mask};
const [trace] = await bench.read(1);

const powers = [];
for (let step = 0; step < ${bits}; step++) {
  powers.push(trace.samples[step * STEP + MASK] ?? 0);
}
plot(powers, { title: 'The mask', x: 'step', y: 'power', dots: true });

// The ladder swaps where a bit differs from the one before it.
const level = mean(powers);
const bits = [];
let last = 0;
for (const power of powers) {
  if (power > level) last ^= 1;
  bits.push(last);
}
await bench.handIn(bits, 'bits');
`;
