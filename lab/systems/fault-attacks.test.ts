import { createCipheriv } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { expectMistake, workspace } from '../../cli/testing/command.ts';
import { toHex } from '../../common/hex.ts';
import { attackDevice } from '../testing/attacks.ts';

const { leaklab, json } = workspace();

describe('glitch', () => {
  it.each(['pin/early-exit', 'pin/constant-time'])(
    'opens %s, and `run` replays its fault',
    { tags: 'long' },
    (device) => {
      const { success, key, confirmed, opening } = json(`attack glitch ${device} --key 27182818`);
      expect({ success, key, confirmed }).toEqual({ success: true, key: null, confirmed: false });
      const call = `run ${device} --key 27182818 --input ${opening.typed}`;
      expect([json(call).output, json(`${call} --fault ${opening.fault}`).output]).toEqual(['00', '01']);

      const { breaches, results } = json(call.replace('run', 'sweep'));
      expect(results.filter(({ breach }) => breach).map(({ output }) => output)).toEqual(
        Array(breaches).fill('01'),
      );
      expect(breaches).toBeGreaterThan(0);
    },
  );

  it('does not count the PIN itself as a wrong one', async () => {
    const { opening } = await attackDevice('glitch', { device: 'pin/constant-time', key: '00000000' });
    expect(opening.typed).toBe('01111111');
  });

  it('strikes every cycle of pin/hardened in vain, and says so', async () => {
    const { success, rows, explanation } = await attackDevice('glitch', { device: 'pin/hardened' });
    expect([success, rows.length]).toEqual([false, 10]);
    for (const { replies, cycles } of rows) expect(replies).toHaveLength(cycles);
    expect(explanation).toMatch(/^No single skip opens this lock/);
  });

  it('goes round again with a glitcher that misses', async () => {
    const settings = { device: 'pin/early-exit', faultJitter: 3, faultSuccess: 0.02 };
    const { success, steps } = await attackDevice('glitch', settings);
    expect([success, steps.length > 11]).toEqual([true, true]);
  });

  it('does not call a lock safe when no glitch lands', async () => {
    const settings = { device: 'pin/early-exit', faultSuccess: 0, traces: 400 };
    expect(await attackDevice('glitch', settings)).toMatchObject({ ending: 'spent', traces: 400 });
  });
});

describe('dfa', () => {
  const changed = ({ spread }) => spread.map(({ bytes }) => bytes.filter(Boolean).length);

  it.each(['aes/plain', 'aes/masked', 'aes/shuffled'])('breaks %s within 16 glitches', async (device) => {
    const step = await attackDevice('dfa', { device, seed: 3 });
    expect([step.key, step.confirmed, step.traces <= 16]).toEqual([step.truth.key, true, true]);
    expect(changed(step)).toEqual([1, 4, 4, 16, 16]);
    expect(new TextDecoder().decode(step.message)).toMatch(/^The cipher was never broken/);
    expect(toHex(createCipheriv('aes-128-ecb', step.key, null).update('one block, twice'))).toBe(
      toHex(step.correct),
    );
  });

  it('finds the last round key of FIPS 197 a column at a time in round 9', async () => {
    const settings = { device: 'aes/plain', key: '2b7e151628aed2a6abf7158809cf4f3c' };
    const { steps, roundKey } = await attackDevice('dfa', settings, { options: { round: '9' } });
    expect(toHex(roundKey)).toBe('d014f9a8c9ee2589e13f0cc8b6630ca6');
    expect(changed(steps.at(-1))).toEqual([1, 4, 4]);
    const tested = steps.map(
      ({ columns }) => columns.filter(({ candidates }) => candidates < 2 ** 32).length,
    );
    expect(tested.slice(0, 4)).toEqual([1, 1, 2, 2]);
  });

  it('outvotes the strays of an imprecise glitcher', async () => {
    const settings = { device: 'aes/plain', faultJitter: 500, faultSuccess: 0.5 };
    const { key, truth, columns } = await attackDevice('dfa', settings);
    expect(key).toEqual(truth.key);
    expect(columns.some(({ faults, explained }) => explained < faults)).toBe(true);
  });

  it.each([
    ['7', /too early/],
    ['10', /before the last MixColumns\.$/],
  ])('fails in round %s, and says why', async (round, reason) => {
    expect(
      await attackDevice('dfa', { device: 'aes/plain', traces: 16 }, { options: { round } }),
    ).toMatchObject({
      key: null,
      explanation: expect.stringMatching(reason),
    });
  });

  it('names the cause when it has nothing to aim at', () => {
    expectMistake(leaklab('attack dfa aes/plain --fault-success 0'), /Does the glitcher ever land/);
  });
});

it.each([
  ['dfa', 'aes/plain'],
  ['glitch', 'pin/early-exit'],
])('%s refuses a file', (name, device) => {
  json(`capture ${device} --seed 1 --traces 3 --out ${name}.npz`);
  expectMistake(leaklab(`attack ${name} ${name}.npz`), /needs a device/);
});
