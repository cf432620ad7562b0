import { expect, it } from 'vitest';
import { workspace } from '../../../cli/testing/command.ts';
import { experimentOn } from '../../catalogue.ts';
import { analyseDevice } from '../../testing/attacks.ts';
import { finish } from '../../testing/finish.ts';
import { Rig } from '../../victim/rig.ts';

const { leaklab, json } = workspace();

const count = (settings) => analyseDevice('cycles', experimentOn(settings), {});
const total = (tallies, key) => tallies.reduce((sum, tally) => sum + tally[key], 0);
const named = (tallies, wanted) => tallies.find(({ name }) => name === wanted);

it.each(['m0', 'm4'])(
  'both lists add up to the cycles and instructions of the call, on the %s',
  async (cpu) => {
    const settings = { device: 'aes/masked', cpu };
    const { cycles, instructions } = finish((await Rig.open(experimentOn(settings))).call(0, false));
    const { byFunction, byInstruction } = await count(settings);
    for (const tallies of [byFunction, byInstruction])
      expect([total(tallies, 'cycles'), total(tallies, 'instructions')]).toEqual([cycles, instructions]);
  },
);

it('a window of cycles counts just those', async () => {
  expect((await count({ device: 'aes/plain', window: '101:334' })).cycles).toBe(233);
});

it('the command finds 14 × 14 products in a schoolbook multiplication', () => {
  const { stdout } = leaklab('cycles x448/ladder --set field=c --window portable_multiply');
  expect(stdout).toMatch(/^umaal +196 +196 /m);
});

it('a slow memory costs the evaluator its latency for each label and table that it fetches or stores, and no more hashing', async () => {
  const { reads, writes, gates } = json('circuit adder');
  const [quick, slow, slower] = await Promise.all(
    ['0', '300', '600'].map((memoryLatency) => count({ device: 'otp/adder', switches: { memoryLatency } })),
  );
  expect(named(quick.byFunction, 'wait_for_memory')).toBeUndefined();
  expect(slower.cycles - slow.cycles).toBe(300 * (reads + writes + gates.and));
  expect(named(slower.byFunction, 'hash_labels')).toEqual(named(quick.byFunction, 'hash_labels'));
});
