// The S-box's formulas as gates, with few XORs.
import { Builder } from './builder.ts';
import type { Circuit, Wire } from './circuit.ts';
import { type Multiplier, sboxFormulas, type Sum } from './tower.ts';

const CONSTANT = 0x63;

const termsOf = (sum: Sum): Sum[] => (sum === 0n ? [] : [sum & -sum, ...termsOf(sum & (sum - 1n))]);

/** The pair of terms that most of the lists have in common. */
function commonestPair(lists: Sum[][]): [Sum, Sum] {
  const counts = new Map<string, number>();
  let best = { pair: [0n, 0n] as [Sum, Sum], count: 0 };
  for (const terms of lists)
    for (const [index, a] of terms.entries())
      for (const b of terms.slice(0, index)) {
        const name = a < b ? `${a} ${b}` : `${b} ${a}`;
        const count = (counts.get(name) ?? 0) + 1;
        counts.set(name, count);
        if (count > best.count) best = { pair: [a, b], count };
      }
  return best.pair;
}

/**
 * Two parts for every sum, and for each of those, down to single signals. A sum that is one XOR away from
 * those at hand is taken first. Failing that, the commonest pair of terms becomes one term, as in Paar's heuristic.
 */
function findRecipes(sums: Sum[]): Map<Sum, [Sum, Sum]> {
  const recipes = new Map<Sum, [Sum, Sum]>();
  const known = new Set(sums.flatMap(termsOf));
  const open = new Map(sums.filter((sum) => !known.has(sum)).map((sum) => [sum, termsOf(sum)]));
  /** A part may not hold a later signal than the sum does, which might wait for that very sum. */
  function shortcut(): [Sum, Sum] | undefined {
    for (const sum of open.keys())
      for (const part of known) if (part < sum && known.has(sum ^ part)) return [part, sum ^ part];
    return undefined;
  }
  while (open.size > 0) {
    const [a, b] = shortcut() ?? commonestPair([...open.values()]);
    if (!known.has(a ^ b)) recipes.set(a ^ b, [a, b]);
    known.add(a ^ b);
    open.delete(a ^ b);
    for (const [sum, terms] of open) {
      const inside = terms.filter((term) => (term & (a ^ b)) === term);
      if (inside.length > 1 && inside.reduce((x, y) => x ^ y) === (a ^ b))
        open.set(sum, [a ^ b, ...terms.filter((term) => !inside.includes(term))]);
    }
  }
  return recipes;
}

export function sbox(multiplier: Multiplier): Circuit {
  const { signals, outputs } = sboxFormulas(multiplier);
  const recipes = findRecipes([...signals.flat(), ...outputs]);
  const builder = new Builder([8]);
  const wires = new Map(builder.input(0).map((wire) => [1n << BigInt(wire), wire]));
  function wireOf(sum: Sum): Wire {
    const wire = wires.get(sum) ?? builder.xor(...(recipes.get(sum) ?? []).map(wireOf));
    wires.set(sum, wire);
    return wire;
  }
  for (const [index, [left, right]] of signals.entries())
    wires.set(
      1n << BigInt(8 + index),
      right === undefined ? wireOf(left) : builder.and(wireOf(left), wireOf(right)),
    );
  return builder.finish([
    outputs.map((sum, bit) => ((CONSTANT >> bit) & 1 ? builder.not(wireOf(sum)) : wireOf(sum))),
  ]);
}
