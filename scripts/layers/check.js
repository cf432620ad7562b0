// Holds the source to its layers. Imports of types count, and so do those that load later. Tests are free.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import typescript from 'typescript';
import { filesIn } from '../setup/cache.js';
import { problemsIn } from './rules.js';

const FOLDERS = ['benchmarks', 'cli', 'common', 'compiler', 'emulator', 'lab', 'lessons', 'wasm', 'web'];

const files = FOLDERS.flatMap((folder) => filesIn(folder, /\.tsx?$/)).filter(
  (file) => !/\.test\.|\/testing\//.test(file),
);

/**
 * @param {string} file
 * @returns {string[]}
 */
function importsOf(file) {
  return typescript
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.map(({ fileName }) => posix.join(posix.dirname(file), fileName))
    .filter((other) => files.includes(other));
}

const problems = problemsIn(new Map(files.map((file) => [file, importsOf(file)])));
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
