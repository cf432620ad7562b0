let known = '';

while (known.length < 8) {
  // Time ten PINs: the known digits, then each digit in turn, then zeros.
  const times = [];
  for (let digit = 0; digit < 10; digit++) {
    const pin = (known + digit).padEnd(8, '0');
    const reply = await bench.call(pin);
    times.push(reply.cycles);
  }
  known += times.indexOf(Math.max(...times));
}

await bench.handIn(known);
