import { describe, it } from 'vitest';
import { upTo } from '../common/arrays.ts';
import { CPUS } from '../emulator/machine.ts';
import { LEVELS } from './levels.ts';
import { compiler } from './testing/compiling.ts';
import { expectNativeResults } from './testing/differential.ts';

const PROGRAMS = 1000;
const PROGRAMS_PER_FILE = 10;

const { job } = compiler();
const FIRST_SEEDS = upTo(PROGRAMS / PROGRAMS_PER_FILE).map((index) => 1 + index * PROGRAMS_PER_FILE);

describe.each(FIRST_SEEDS)('the random programs from seed %i on', (first) => {
  const seeds = upTo(PROGRAMS_PER_FILE).map((index) => first + index);
  it.each(CPUS.flatMap((cpu) => LEVELS.map((level) => [cpu, level])))(
    'give the native Clang’s results on the %s at -O%s',
    (cpu, level) => expectNativeResults(job, seeds, { cpu, level }),
  );
});
