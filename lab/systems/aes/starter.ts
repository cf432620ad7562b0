const CPA = `// CPA on the first round of AES. Each trace has samples, input and output.
const traces = await bench.read();

// What the device would leak, if this guess at a key byte were right.
const bytes = cpa(traces, (input, guess) => weight(sbox(input ^ guess)));

const key = bytes.map((byte) => byte.guess);
console.log('The best guess is', hex(key));
plot(bytes[0].scores, { title: 'Key byte 0', x: 'guess', y: 'correlation' });

await bench.handIn(key);
`;

/** The attack script that the playground offers first, by kind of device. */
export const starters = { aes: CPA };
