// Our compiler, for a file of tests: Clang is loaded once.
import { afterAll, expect } from 'vitest';
import { compile } from '../../lab/compiling/compile.ts';
import { Pool } from '../../lab/workers/pool.ts';
import { isError } from '../diagnostics.ts';

export function compiler() {
  const pool = new Pool(1);
  const job = pool.startJob();
  afterAll(() => pool.close());

  /** A text alone is main.c. */
  const attempt = (sources, options = {}) =>
    compile(job, typeof sources === 'string' ? { 'main.c': sources } : sources, {
      cpu: 'm4',
      level: '2',
      ...options,
    });
  async function build(sources, options = {}) {
    const { elf, diagnostics } = await attempt(sources, options);
    expect(diagnostics.filter(isError)).toEqual([]);
    return elf;
  }
  return { pool, job, attempt, build };
}
