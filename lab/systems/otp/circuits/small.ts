// Circuits small enough to follow gate by gate.
import { Builder } from './builder.ts';
import type { Circuit, Wire } from './circuit.ts';

export function andGate(): Circuit {
  const builder = new Builder([1, 1]);
  return builder.finish([[builder.and(0, 1)]]);
}

/** x + y, with its carry as the top bit. One AND a bit: the majority is c ^ ((x ^ c) & (y ^ c)). */
export function adder(width: number): Circuit {
  const builder = new Builder([width, width]);
  const sum = [builder.xor(0, width)];
  let carry: Wire = builder.and(0, width);
  for (let x = 1; x < width; x++) {
    const y = width + x;
    const differs = builder.xor(x, carry);
    sum.push(builder.xor(differs, y));
    carry = builder.xor(carry, builder.and(differs, builder.xor(y, carry)));
  }
  return builder.finish([[...sum, carry]]);
}

/** x > y. From the lowest bit up, the answer becomes x's bit wherever the two differ. */
export function comparator(width: number): Circuit {
  const builder = new Builder([width, width]);
  let greater: Wire = builder.and(0, builder.not(width));
  for (let x = 1; x < width; x++) {
    const y = width + x;
    greater = builder.xor(x, builder.and(builder.xor(x, greater), builder.xor(y, greater)));
  }
  return builder.finish([[greater]]);
}
