// Plants each fault in a clone of the last commit, and runs the tests there.
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quietly, root, SetupError } from '../setup/shell.js';
import { MUTANTS } from './list.js';

/** @import { JsonTestResults } from 'vitest/reporters' */
/** @import { Mutant } from './list.js' */

/**
 * @param {Mutant} mutant
 * @param {string} clone
 * @returns {Promise<string | undefined>} the name of a test that fails. A build that fails is an error.
 */
async function firstFailure({ file, right, wrong, tests }, clone) {
  const [path, report] = [join(clone, file), join(clone, 'report.json')];
  const source = readFileSync(path, 'utf8');
  writeFileSync(path, source.split(right).join(wrong));
  const args = ['scripts/run.js', 'test', tests, '--bail=1', '--reporter=json', `--outputFile=${report}`];
  await quietly(process.execPath, args, { cwd: clone }).catch((error) => {
    if (!existsSync(report)) throw error;
  });
  /** @type {JsonTestResults} */
  const { testResults } = JSON.parse(readFileSync(report, 'utf8'));
  rmSync(report);
  writeFileSync(path, source);
  const results = testResults.flatMap(({ assertionResults }) => assertionResults);
  return results.find(({ status }) => status === 'failed')?.fullName;
}

/**
 * @param {string[]} wanted parts of the names of files to plant faults in. Without any, it is all of them.
 * @returns {Promise<void>}
 */
export async function testMutants(wanted) {
  const mutants = MUTANTS.filter(
    ({ file }) => wanted.length === 0 || wanted.some((part) => file.includes(part)),
  );
  const clone = mkdtempSync(join(tmpdir(), 'leaklab-'));
  let missed = 0;
  try {
    await quietly('git', ['clone', '--quiet', '.', clone]);
    symlinkSync(join(root, 'node_modules'), join(clone, 'node_modules'));
    for (const mutant of mutants) {
      const failure = await firstFailure(mutant, clone);
      if (failure === undefined) missed++;
      console.log(`${mutant.fault}: ${failure === undefined ? 'MISSED' : `caught by "${failure}"`}`);
    }
  } finally {
    rmSync(clone, { recursive: true });
  }
  if (missed > 0) throw new SetupError(`The tests missed ${missed} of ${mutants.length} faults.`);
}
