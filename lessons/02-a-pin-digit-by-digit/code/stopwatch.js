let known = '';

// Time ten PINs: the known digits, then each digit in turn, then zeros.
const times = [];
for (let digit = 0; digit < 10; digit++) {
  const pin = (known + digit).padEnd(8, '0');
  const reply = await bench.call(pin);
  times.push(reply.cycles);
}
plot(times, { title: `After "${known}"`, x: 'digit', y: 'cycles' });

// Which digit is right? Add it to `known`, and go on to the next.

await bench.handIn(known);
