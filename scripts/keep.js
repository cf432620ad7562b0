// Runs the matrix, the campaigns and the papers' tables with the built command, and keeps their results for the app.
import { readdirSync, writeFileSync } from 'node:fs';
import { announced, quietly } from './setup/shell.js';

const FOLDER = 'lab/running/kept';

/** The sheets that have campaigns. */
const FAULTED = ['p256', 'x25519', 'x448'];

/**
 * @typedef {object} Output What the three commands print, as far as it is used here.
 * @property {[{ cells: { row: string, column: string, verdict: string, spent: number, explanation: string }[] }]} matrices
 * @property {{ label: string, total: number, done: number, counts: object, misses: object }[]} campaigns
 * @property {[object]} papers
 */

/**
 * @param {string} command
 * @param {string} name
 * @returns {Promise<Output>}
 */
async function leaklab(command, name) {
  return JSON.parse(await quietly(process.execPath, ['dist/node/leaklab.js', command, name, '--json']));
}

/**
 * @param {string} name
 * @returns {Promise<object>}
 */
async function runSheet(name) {
  const [{ cells }] = (await leaklab('matrix', name)).matrices;
  const campaigns = FAULTED.includes(name) ? (await leaklab('campaign', name)).campaigns : [];
  return {
    cells: Object.fromEntries(
      cells.map(({ row, column, verdict, spent, explanation }) => [
        `${row} against ${column}`,
        { verdict, spent, explanation },
      ]),
    ),
    campaigns: Object.fromEntries(
      campaigns.map(({ label, total, done, counts, misses }) => [label, { total, done, counts, misses }]),
    ),
  };
}

/**
 * One line for each cell, campaign or figure, so that a diff shows which have changed.
 * @param {unknown} value
 * @param {number} depth the levels that are spread over lines
 * @returns {string}
 */
function spell(value, depth = 2) {
  if (depth === 0 || typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[\n${value.map((item) => spell(item, depth - 1)).join(',\n')}\n]`;
  const lines = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}: ${spell(item, depth - 1)}`,
  );
  return `{\n${lines.join(',\n')}\n}`;
}

/**
 * @param {string[]} names such as matrix-p256 or tables-mac. Without any, all that have been kept before
 * @returns {Promise<void>}
 */
export async function keepResults(names) {
  const kept = readdirSync(FOLDER).flatMap((file) => /(.*)\.json$/.exec(file)?.[1] ?? []);
  for (const name of names.length > 0 ? names : kept) {
    await announced(`Running ${name}`, async () => {
      const subject = name.replace(/^\w+-/, '');
      const result = name.startsWith('matrix-')
        ? await runSheet(subject)
        : (await leaklab('tables', subject)).papers[0];
      writeFileSync(`${FOLDER}/${name}.json`, `${spell(result)}\n`);
    });
  }
}
