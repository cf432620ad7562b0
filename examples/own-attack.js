// A difference of means, written out: `node own-attack.js`. The lines between the two rules run unchanged in the
// playground, under "Your own attack".
import { bit, difference, hex, openLab, peak, plot, sbox } from 'leaklab';

const lab = openLab();
const bench = await lab.capture('aes/plain', { traces: 1500, noise: 1, window: 'sub_bytes', seed: 1 });

// ---
const traces = await bench.read();

function differenceFor(byte, guess) {
  const ones = [];
  const zeros = [];
  for (const trace of traces) {
    const pile = bit(sbox(trace.input[byte] ^ guess), 0) ? ones : zeros;
    pile.push(trace);
  }
  return difference(ones, zeros);
}

const key = [];
for (let byte = 0; byte < 16; byte++) {
  const heights = [];
  for (let guess = 0; guess < 256; guess++) heights.push(peak(differenceFor(byte, guess)).height);
  key.push(peak(heights).position);
}
plot(differenceFor(0, key[0]), { title: 'Key byte 0', x: 'sample', y: 'difference' });
console.log('The key is', hex(key), (await bench.handIn(key)) ? 'and it is confirmed' : 'or so it seems');
// ---

lab.close();
