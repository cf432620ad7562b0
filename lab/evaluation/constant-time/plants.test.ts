import { execFileSync } from 'node:child_process';
import { afterAll, expect, it } from 'vitest';
import { build, COMPILERS } from '../../../emulator/firmware/testing/build.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { randomWords } from '../../../emulator/testing/random-words.ts';
import { lastOf } from '../../core/pace.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { Pool } from '../../workers/pool.ts';
import { checkConstancy } from './check.ts';
import { callOf, PLANTS, randomSource } from './testing/random-c.ts';

const LEVELS = ['-O2', '-Os', '-O0', '-O1', '-O3'];

const pool = new Pool(1);
afterAll(() => pool.close());

/** The M0 divides in software. */
const runtimeFor = (core) =>
  execFileSync('arm-none-eabi-gcc', [core, '-mthumb', '-print-libgcc-file-name'], {
    encoding: 'utf8',
  }).trim();

async function expectRightVerdicts(compiler, cpu, seed, kinds) {
  const { source, functions } = randomSource(kinds, randomWords(seed));
  const core = `-mcpu=cortex-${cpu}`;
  const level = LEVELS[seed % LEVELS.length];
  // Left to itself, GCC gives functions that end alike one tail, which has the lines of only one.
  const apart = compiler === 'gcc' ? '-fno-ipa-icf' : '';
  const file = build(source, `${core} ${level} ${apart} -g ${runtimeFor(core)}`, { compiler });

  for (const { name, kind, form, line } of functions) {
    const job = pool.startJob();
    const { findings, notRun } = await lastOf(
      checkConstancy(job, onFirmware(file, [callOf(name)], { cpu }), { file }),
    );
    job.end();
    const what = `${name}, a ${kind} at ${level} with seed ${seed}`;
    const lines = new Set(findings.map((finding) => (finding.caller ?? finding).line));
    expect.soft([...lines], what).toEqual(form === 'leaky' ? [line] : []);
    if (form !== 'hidden') continue;
    const missed = notRun.flatMap((each) => (each.function === name ? each.lines : []));
    expect.soft(missed, what).toContainEqual(expect.objectContaining({ line }));
  }
}

const BUILDS = COMPILERS.flatMap((compiler) => CPUS.map((cpu) => [compiler, cpu])).map((each, index) => [
  ...each,
  index,
]);

it.each(BUILDS)(
  'built by %s for the %s, a plant is found or said not to run, and its twin passes',
  (compiler, cpu, index) =>
    expectRightVerdicts(compiler, cpu, 1 + index, [PLANTS[(index + Math.floor(index / 3)) % PLANTS.length]]),
);

it.each(BUILDS)(
  'so are 30 more by %s for the %s, at every level of optimisation',
  { tags: 'long' },
  async (compiler, cpu, index) => {
    for (let turn = 0; turn < 2 * LEVELS.length; turn++)
      await expectRightVerdicts(compiler, cpu, 100 * (1 + index) + turn, PLANTS);
  },
);
