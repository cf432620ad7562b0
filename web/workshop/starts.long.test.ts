import { afterAll, expect, it } from 'vitest';
import { DEVICES } from '../../lab/catalogue.ts';
import { lastOf } from '../../lab/core/pace.ts';
import { tryCode } from '../../lab/running/workshop/trial.ts';
import { Pool } from '../../lab/workers/pool.ts';
import { setupOn, startFrom } from './starts.ts';

const pool = new Pool(2);
afterAll(() => pool.close());

it.each(DEVICES.map(({ name }) => name))(
  '%s opens, and compiled unchanged gives the right results',
  async (name) => {
    const { setup, path, line } = await startFrom(setupOn(name));
    expect(setup.devices[0].code.files[path].split('\n').length).toBeGreaterThan(line);
    const trial = await lastOf(
      tryCode(pool.startJob(), { ...setup, analysis: 'cycles', options: {}, window: '0:100' }),
    );
    expect(trial.diagnostics).toEqual([]);
    expect(trial.results).toMatchObject({ isRight: true });
    expect(trial.price.cycles / trial.price.original).toBeLessThan(3);
  },
);
