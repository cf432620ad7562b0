const SPA = `// Reads double-and-add's key from one trace. A doubling has a narrow dip
// in its power, and an addition has a wide one.
const [trace] = await bench.read(1);
const power = smooth(trace, 1500);
plot(power.slice(0, 130000), { title: 'The start', x: 'cycle', y: 'power' });

// The first doubling is ragged, so the search for dips starts after it.
const level = mean(power) - 2;
const dips = [];
let width = 0;
for (const value of power.subarray(8000)) {
  if (value >= level && width > 600) dips.push(width);
  width = value < level ? width + 1 : 0;
}
plot(dips, { title: 'The dips', x: 'dip', y: 'width (cycles)', dots: true });

const bits = [1, 0];
for (const dip of dips) {
  if (dip > 3000) bits[bits.length - 1] = 1;
  else bits.push(0);
}
await bench.handIn(bits, 'bits');
`;

/** The attack script that the playground offers first, by kind of device. */
export const starters = { p256: SPA };
