const TIMING = `// A check that stops at the first wrong digit takes longer for a right one.
const pin = [0, 0, 0, 0, 0, 0, 0, 0];

for (let place = 0; place < 8; place++) {
  const times = [];
  let best = 0;
  for (let digit = 0; digit < 10; digit++) {
    pin[place] = digit;
    const { output, cycles } = await bench.call(pin);
    // At the last place, the lock itself tells.
    times.push(output[0] === 1 ? cycles + 100 : cycles);
    if (times[digit] > times[best]) best = digit;
  }
  pin[place] = best;
  if (place === 0) plot(times, { title: 'First digit', x: 'digit', y: 'cycles' });
}

console.log('The PIN may be', pin.join(''));
await bench.handIn(pin);
`;

/** The attack script that the playground offers first, by kind of device. */
export const starters = { pin: TIMING };
