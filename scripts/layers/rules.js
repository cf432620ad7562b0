// What may import what. docs/internals/architecture.md gives the reasons.
import { posix } from 'node:path';

/** @typedef {Map<string, string[]>} Graph What each file, or each folder, imports. */

/** From the top. Each imports only from itself and from the rows below it. */
const LAYERS = [
  ['benchmarks'],
  ['web', 'cli'],
  ['lessons'],
  ['lab/running'],
  ['lab/catalogue.ts'],
  ['lab/systems'],
  ['lab/techniques'],
  ['lab/evaluation'],
  ['lab/scope'],
  ['lab/victim', 'lab/traces'],
  ['lab/statistics', 'lab/compiling'],
  ['lab/workers'],
  ['lab/core'],
  ['lab/platform'],
  ['compiler'],
  ['emulator', 'wasm'],
  ['common'],
];

const ATTACK = /^lab\/systems\/[^/]+\/attacks\//;

/** The code that knows the key, the seed or the device's random numbers. */
const SECRETS = /^lab\/(victim|scope|evaluation|running)\/|\/(garbling|sender)\.ts$/;

/** @param {string} file */
const layerOf = (file) => LAYERS.flat().find((layer) => file === layer || file.startsWith(`${layer}/`));

/** @param {string | undefined} layer */
const rowOf = (layer) => LAYERS.findIndex((row) => row.some((each) => each === layer));

/**
 * @param {Graph} graph
 * @returns {string[]}
 */
function breachesOfLayers(graph) {
  return [...graph].flatMap(([file, imports]) => {
    const own = layerOf(file);
    if (own === undefined) return `${file} is in no layer.`;
    return imports
      .filter((other) => layerOf(other) !== own && rowOf(layerOf(other)) <= rowOf(own))
      .map((other) => `${file} imports ${other}, which is not in a layer below its own.`);
  });
}

/**
 * Each node that `start` leads to, with the shortest way there.
 * @param {Graph} graph
 * @param {string} start
 * @returns {Map<string, string[]>}
 */
function waysFrom(graph, start) {
  const ways = new Map((graph.get(start) ?? []).map((node) => [node, [start, node]]));
  for (const [node, way] of ways)
    for (const next of graph.get(node) ?? []) if (!ways.has(next)) ways.set(next, [...way, next]);
  return ways;
}

/**
 * @param {Graph} graph
 * @returns {string[]}
 */
function cyclesIn(graph) {
  const cycles = [...graph.keys()].flatMap((node) => {
    const way = waysFrom(graph, node).get(node);
    // Each cycle is told once, from its first member.
    return way?.every((other) => other >= node) ? [way] : [];
  });
  return cycles.map((way) => `These import each other in a cycle: ${way.join(' > ')}`);
}

/**
 * @param {Graph} graph
 * @returns {Graph}
 */
function byFolder(graph) {
  /** @type {Graph} */
  const folders = new Map();
  for (const [file, imports] of graph) {
    const folder = posix.dirname(file);
    const others = imports.map((other) => posix.dirname(other)).filter((other) => other !== folder);
    folders.set(folder, [...new Set([...(folders.get(folder) ?? []), ...others])]);
  }
  return folders;
}

/**
 * @param {Graph} graph
 * @returns {string[]}
 */
function secretsInReach(graph) {
  return [...graph.keys()]
    .filter((file) => ATTACK.test(file))
    .flatMap((file) => {
      const [, way] = [...waysFrom(graph, file)].find(([other]) => SECRETS.test(other)) ?? [];
      return way ? `An attack sees only its target, but here reaches further: ${way.join(' > ')}` : [];
    });
}

/**
 * A sentence for each thing that is wrong.
 * @param {Graph} graph
 * @returns {string[]}
 */
export function problemsIn(graph) {
  return [
    ...breachesOfLayers(graph),
    ...cyclesIn(graph),
    ...cyclesIn(byFolder(graph)),
    ...secretsInReach(graph),
  ];
}
