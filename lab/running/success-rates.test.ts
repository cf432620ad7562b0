import { expect, it } from 'vitest';
import { analyseDevice, attackDevice, experimentFor } from '../testing/attacks.ts';

async function results(name, settings, { runs, noises }) {
  const all = [];
  const options = { attack: name, runs: String(runs), ...(noises && { noises: noises.join() }) };
  await analyseDevice('success', experimentFor(name, settings), options, (frame) => all.push(frame));
  return all;
}

it('gives the rates that separate runs give, and needs more traces under more noise', async () => {
  const settings = { device: 'pin/constant-time', traces: 5000 };
  const all = await results('pin-cpa', settings, { runs: 3, noises: [1, 4] });
  expect(all.map(({ runsDone, runsTotal }) => `${runsDone}/${runsTotal}`).join()).toBe(
    '1/6,2/6,3/6,4/6,5/6,6/6',
  );
  const [quiet, loud] = all.at(-1).curves;
  expect(loud.tracesNeeded).toBeGreaterThan(3 * quiet.tracesNeeded);
  expect([quiet.keyRate[0], quiet.keyRate.at(-1)]).toEqual([0, 1]);

  const ranks = [];
  for (const seed of [1, 2, 3])
    ranks.push(...(await attackDevice('pin-cpa', { ...settings, seed, noise: 4, traces: 100 })).truth.ranks);
  expect(loud.byteRate[loud.traces.indexOf(100)]).toBeCloseTo(
    ranks.filter((rank) => rank === 1).length / 24,
    9,
  );
});

it('counts an active attack’s tries, and names no number where it never succeeds', async () => {
  const curve = async (device) => (await results('timing', { device }, { runs: 2 })).at(-1).curves[0];
  const { traces, byteRate, keyRate } = await curve('pin/early-exit');
  expect([byteRate[traces.indexOf(40)], traces[keyRate.indexOf(1)]]).toEqual([0.5, 80]);
  expect((await curve('pin/constant-time')).tracesNeeded).toBeNull();
});
