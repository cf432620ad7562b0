// Gives each register of a routine one of the core's, by the optimistic colouring of Chaitin and Briggs.
import type { Register } from '../steps/steps.ts';
import type { Graph } from './interference.ts';

export interface Preferences {
  /** What it would cost to keep a register's value in memory. */
  costOf: (register: Register) => number;
  /** The registers that it had best share with, the most important first. */
  partnersOf: (register: Register) => Register[];
}

/** The last is coloured first. One with few neighbours before it is sure to find a colour. */
function removalOrder(graph: Graph, colours: number[], { costOf }: Preferences): Register[] {
  const competes = ({ number }: Register): boolean => number === undefined || colours.includes(number);
  const own = graph.registers.filter(({ number }) => number === undefined);
  const degrees = new Map(
    own.map((register) => [register, [...graph.neighboursOf(register)].filter(competes).length]),
  );
  const degreeOf = (register: Register): number => degrees.get(register) ?? 0;
  const worth = (register: Register): number => costOf(register) / degreeOf(register);
  const easy = own.filter((register) => degreeOf(register) < colours.length);
  const hard = own
    .filter((register) => degreeOf(register) >= colours.length)
    .sort((a, b) => worth(b) - worth(a));

  const order = [];
  for (let next = easy.pop() ?? hard.pop(); next; next = easy.pop() ?? hard.pop()) {
    if (!degrees.delete(next)) continue;
    order.push(next);
    for (const neighbour of graph.neighboursOf(next)) {
      if (!degrees.has(neighbour)) continue;
      degrees.set(neighbour, degreeOf(neighbour) - 1);
      if (degreeOf(neighbour) === colours.length - 1) easy.push(neighbour);
    }
  }
  return order;
}

/** The registers that are missing from the result have found no colour. */
export function colour(graph: Graph, colours: number[], preferences: Preferences): Map<Register, number> {
  const given = new Map<Register, number>();
  const colourOf = (register: Register): number | undefined => register.number ?? given.get(register);
  const wishesOf = (register: Register): (number | undefined)[] =>
    preferences.partnersOf(register).map(colourOf);

  for (const register of removalOrder(graph, colours, preferences).reverse()) {
    const taken = new Set<number | undefined>();
    const wishesOfOthers = new Set<number | undefined>();
    for (const neighbour of graph.neighboursOf(register)) {
      taken.add(colourOf(neighbour));
      if (colourOf(neighbour) === undefined) for (const wish of wishesOf(neighbour)) wishesOfOthers.add(wish);
    }
    const free = colours.filter((number) => !taken.has(number));
    // After its partners' colours come those that its partners still wish for.
    const wishes = wishesOf(register).concat(...preferences.partnersOf(register).map(wishesOf));
    const number =
      wishes.find((wish) => wish !== undefined && free.includes(wish)) ??
      free.find((each) => !wishesOfOthers.has(each)) ??
      free[0];
    if (number !== undefined) given.set(register, number);
  }
  return given;
}
