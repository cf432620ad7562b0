import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { assemble } from '../../../emulator/testing/gcc.ts';
import { experimentOn } from '../../catalogue.ts';
import { lastOf } from '../../core/pace.ts';
import { finish } from '../../testing/finish.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';
import { OVERRUN, sweep } from './sweep.ts';

const sweepOf = (experiment, plan, workers = 1) =>
  withJob(workers, (job) => lastOf(sweep(job, experiment, plan)));

const callOnce = (rig, ...args) => finish(rig.call(...args));

/** Each instruction has the outcome of skipping it beside it. */
const GUARDED = [
  ['movs r1, #7', 'caught'],
  ['movs r2, #7', 'caught'],
  ['ldr r3, =alarm_raised', 'crashed'],
  ['subs r2, r1', 'caught'],
  ['str r2, [r3]', 'harmless'],
  ['strb r1, [r0]', 'missed'],
  ['strb r1, [r0, #1]', 'missed'],
  ['nop', 'harmless'],
  ['bx lr', 'crashed'],
];
const guarded = assemble(`
  ${GUARDED.map(([text]) => text).join('\n')}
  1: b 1b
  .data; .type alarm_raised, %object; .size alarm_raised, 4; alarm_raised: .word 0`);
const onGuarded = (settings) => onFirmware(guarded, ['main(out:2)'], settings);

describe('a sweep', () => {
  it('sorts each skip by what comes of it', async () => {
    const { tries, counts } = await sweepOf(onGuarded(), { kind: 'skip' });
    expect(tries.map(({ outcome }) => outcome)).toEqual(GUARDED.map(([, outcome]) => outcome));
    expect(counts).toEqual({ harmless: 2, caught: 3, crashed: 2, missed: 2 });
    expect(tries.at(-1).crash).toMatch(/hung .* after 1,000 instructions/);
  });

  it('tries every two instructions once, the second also past the clean end', async () => {
    const { tries } = await sweepOf(onGuarded(), { kind: 'skip', coverage: 'pairs' });
    const pairs = GUARDED.flatMap((_, first) =>
      Array.from({ length: GUARDED.length + OVERRUN - first - 1 }, (_, offset) => [
        `skip@i:${first}`,
        `skip@i:${first + 1 + offset}`,
      ]),
    );
    expect(tries.map(({ faults }) => faults)).toEqual(pairs);
    expect(tries[0].outcome).toBe('missed');
  });

  it('tries all of a family at each instruction of a window', async () => {
    const { tries } = await sweepOf(onGuarded({ window: '1:2' }), { kind: 'flip:r1', coverage: 'all' });
    expect(tries.map(({ faults }) => faults[0])).toEqual(
      Array.from({ length: 32 }, (_, bit) => `flip:r1:${bit}@i:1`),
    );
  });

  it('goes by r0 where a function changes no buffer', async () => {
    const file = assemble('nop; movs r0, #1; bx lr');
    const { tries } = await sweepOf(onFirmware(file, ['main(input:4)']), { kind: 'skip' });
    expect(tries.slice(0, 2).map(({ outcome }) => outcome)).toEqual(['harmless', 'missed']);
  });

  it('goes by r0 as well as the output, where no debug information says that nothing is returned', async () => {
    const file = assemble('ldr r2, [r0]; str r2, [r1]; movs r0, #1; bx lr');
    const { tries } = await sweepOf(onFirmware(file, ['main(input:4, out:4)']), { kind: 'skip' });
    expect(tries.slice(1, 3).map(({ outcome }) => outcome)).toEqual(['missed', 'missed']);
  });

  it('strikes only the bits that a small variable has', async () => {
    const file = assemble('bx lr; .data; .type small, %object; .size small, 1; small: .word 1');
    const sweepBits = (kind) => sweepOf(onFirmware(file, ['main()']), { kind, coverage: 'all' });
    expect((await sweepBits('flip:small')).total).toBe(8);
    await expect(sweepBits('flip:small:8')).rejects.toThrow(/beyond the end of the variable/);
  });

  it('from snapshots gives what whole calls give, with any number of workers', async () => {
    const experiment = experimentOn({ device: 'aes/masked', traces: 150 });
    const plan = { kind: 'any', coverage: 'random' };
    const { tries, counts } = await sweepOf(experiment, plan, 3);
    expect((await sweepOf(experiment, plan)).tries).toEqual(tries);
    expect(Math.min(counts.harmless, counts.crashed, counts.missed)).toBeGreaterThan(5);

    const rig = await Rig.open(experiment);
    for (const { faults, output, crash } of tries.filter(({ faults }) => !faults[0].startsWith('random'))) {
      const whole = callOnce(rig, 0, false, undefined, faults);
      expect([whole.output, whole.crash], faults[0]).toEqual([output, crash]);
    }
  });

  it('refuses more tries than its limit, and faults of the experiment’s own', async () => {
    const aes = (settings) => experimentOn({ device: 'aes/plain', ...settings });
    await expect(sweepOf(aes(), { kind: 'skip', coverage: 'pairs' })).rejects.toThrow(/limit .* is 250,000/);
    await expect(sweepOf(aes({ faults: ['skip@i:1'] }), { kind: 'skip' })).rejects.toThrow(/its own faults/);
    await expect(sweepOf(aes(), { kind: 'zero:nowhere' })).rejects.toThrow(/no such symbol/);
  });
});

describe('an imprecise glitcher', () => {
  it('lands anywhere within its jitter, and as often as it should', async () => {
    const settings = {
      device: 'pin/constant-time',
      faults: ['skip@i:20'],
      faultJitter: 2,
      faultSuccess: 0.6,
    };
    const rig = await Rig.open(experimentOn(settings));
    const landed = Array.from({ length: 1000 }, (_, index) => callOnce(rig, index, false).strikes).flat();
    expect(new Set(landed.map(({ instruction }) => instruction))).toEqual(new Set([18, 19, 20, 21, 22]));
    // Four standard deviations.
    expect(Math.abs(landed.length - 600)).toBeLessThan(62);
  });
});

describe('a session', () => {
  const input = new Uint8Array(16);
  const answersOf = (settings, shots, workers = 2) =>
    withJob(workers, async (job) => {
      const session = await (await openDeviceTarget(job, experimentOn(settings))).session();
      const answers = [];
      for await (const answer of session.inject(shots)) answers.push(answer);
      return answers;
    });

  it('answers shots in any order as single calls do, and tells no more than output and time', async () => {
    const faults = [[], ['skip@i:3000'], ['skip@c:900'], ['zero:sp@i:0'], ['skip@i:4000', 'skip@c:20'], []];
    const answers = await answersOf(
      { device: 'aes/plain' },
      faults.map((each) => ({ input, faults: each })),
      1,
    );
    const rig = await Rig.open(experimentOn({ device: 'aes/plain' }));
    const expected = faults.map((each) => callOnce(rig, 0, false, input, each));
    expect(answers).toEqual(expected.map(({ output, cycles }) => ({ output, cycles })));
    expect(answers[3].output).toBeNull();
  });

  it('gives each shot fresh random numbers', async () => {
    const shots = Array.from({ length: 6 }, () => ({
      input,
      faults: ['zero:r3@i:1500', 'zero:r2@i:3000', 'skip@i:5000'],
    }));
    const answers = await answersOf({ device: 'aes/masked' }, shots);
    expect(new Set(answers.map(({ output }) => toHex(output))).size).toBeGreaterThan(3);
  });
});

describe('a rehearsal', () => {
  it('finds each call of a function on the attacker’s own device', async () => {
    const experiment = experimentOn({ device: 'aes/plain' }, 'end');
    const script = {
      key: new Uint8Array(16),
      input: new Uint8Array(16),
      functions: ['plain_round', 'plain_last_round'],
    };
    const [{ arrivals, origin, whole }, target] = await withJob(1, async (job) => {
      const target = await openDeviceTarget(job, experiment);
      return [await target.secondDevice.debug(script), target];
    });
    expect(arrivals.plain_round).toHaveLength(9);
    expect(
      arrivals.plain_round.map(({ registers }) => registers[1] - arrivals.plain_round[0].registers[1]),
    ).toEqual(Array.from({ length: 9 }, (_, round) => 16 * round));
    expect([origin, whole.cycles]).toEqual([arrivals.plain_last_round[0].cycle, target.cycles]);
  });
});
