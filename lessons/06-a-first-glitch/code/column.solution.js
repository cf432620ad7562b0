const twice = (e) => (e << 1) ^ (e & 0x80 ? 0x11b : 0);

// One byte's error before the last S-box, if its key byte is `guess`.
function errorBefore(clean, faulted, guess) {
  return invSbox(clean ^ guess) ^ invSbox(faulted ^ guess);
}

// What MixColumns makes of an error e in the first row.
function pattern(e) {
  return [twice(e), e, e, twice(e) ^ e];
}

// The rest is done. It glitches four inputs, and sieves the guesses.
const PLACES = [0, 13, 10, 7]; // where the column's four rows come out
const pairs = [];
for (let n = 0; n < 4; n++) {
  const input = new Uint8Array(16).fill(n);
  const clean = await bench.call(input);
  const faulted = await bench.glitch(input, 'skip@c:4813');
  pairs.push([clean.output, faulted.output]);
}
const errors = (at, k) => pairs.map(([c, f]) => errorBefore(c[at], f[at], k));
const GUESSES = [...Array(256).keys()];
const key = [];
for (const guess of GUESSES) {
  const wanted = errors(PLACES[1], guess).map(pattern); // row 1 holds e
  const found = PLACES.map((at, row) =>
    GUESSES.find((k) => errors(at, k).every((e, n) => e === wanted[n][row])),
  );
  if (found.includes(undefined)) continue;
  console.log('These four key bytes fit:', hex(found));
  PLACES.forEach((at, row) => (key[at] = found[row]));
}
await bench.handIn(key, 'last round key');
