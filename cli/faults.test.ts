import { describe, expect, it } from 'vitest';
import { assemble } from '../emulator/testing/gcc.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { leaklab, json, numpy, write } = workspace();

/** Returns 12 + 3 + `bonus`, and 64 more unless the flags say that r1 equals itself. Each line is an instruction. */
write(
  'sum.elf',
  assemble(`
    movs r0, #12
    ldr r1, =bonus
    ldr r1, [r1]
    adds r0, #3
    cmp r1, r1
    it ne
    addne r0, #64
    adds r0, r1
    bx lr
    .data; .type bonus, %object; .size bonus, 4; bonus: .word 0x100`),
);
const SUM = 'sum.elf --call main()';
const CLEAN = 12 + 3 + 0x100;

const faulted = (...faults) => `run ${SUM} ${faults.map((fault) => `--fault ${fault}`).join(' ')}`;

describe('run --fault', () => {
  it.each([
    ['skip@i:3', CLEAN - 3],
    ['flip:r0:2@i:1', CLEAN - 4],
    ['set:bonus+1:1@i:0', CLEAN + 0x200],
    ['clear:flags:Z@i:6', CLEAN + 64],
    ['zero:0x20000000@i:2', CLEAN - 0x100],
    ['flip:insn:4@c:0', CLEAN + 16],
  ])('%s gives %i', (fault, result) => {
    expect(json(faulted(fault))).toMatchObject({
      return: result,
      instructions: 9,
      crash: null,
      alarm: false,
    });
  });

  it('random gives what the seed decides', () => {
    const [first, again, other] = [1, 1, 2].map(
      (seed) => json(`${faulted('random:r0@i:8')} --seed ${seed}`).return,
    );
    expect(again).toBe(first);
    expect(new Set([CLEAN, first, other]).size).toBe(3);
  });

  it('takes several, and says what each did', () => {
    const { return: result, faults } = json(faulted('skip@i:3', 'zero:r1@i:7', 'set:r0:3@c:1'));
    expect(result).toBe(12);
    expect(faults).toEqual([
      expect.stringMatching(/^skip@i:3 struck instruction 3, .*\(main\+6\)\.$/),
      expect.stringMatching(/0x00000100 became 0x00000000\.$/),
      expect.stringMatching(/instruction 1, in cycle 1, .* 0x0000000c stayed as it was\.$/),
    ]);
  });

  it('exits 0 on a crash, and says that the later fault did not land', () => {
    const line = faulted('flip:pc:30@i:1', 'skip@i:7');
    expect(json(line)).toMatchObject({
      output: null,
      return: null,
      crash: expect.stringMatching(/^crashed [^.]*\.$/),
    });
    expect(leaklab(line).stdout).toContain('Faults that landed: 1 of 2.');
  });

  it('reports a device’s alarm', () => {
    const line = 'run p256/uniform --set onAlarm=stop --fault flip:base_point:0@i:100000';
    expect(json(line)).toMatchObject({ output: '00'.repeat(64), alarm: true, crash: null });
  });

  it.each([
    ['skip@i:9', /skip@i:9 is outside the run: the call has 9 instructions/],
    ['skip@c:500', /skip@c:500 is outside the run: the call has \d+ modelled cycles/],
    ['zero:bonsu@i:0', /cannot strike "bonsu": the firmware has no such symbol/],
    ['zero:0x60000000@i:0', /no memory is mapped there/],
    ['flip:insn:16@i:0', /a place of only 16 bits/],
    ['skip', /must end in @i:N/],
  ])('%s is a mistake', (fault, message) => {
    expectMistake(leaklab(faulted(fault)), message);
  });
});

it('a capture names its faults and the public key', () => {
  const key = '1'.padStart(64, '0');
  json(
    `capture p256/uniform --key ${key} --window 0:50 --traces 1 --fault zero:r7@i:5 --fault-jitter 2 --out f.npz`,
  );
  expect(numpy("show(json.loads(bytes(np.load('f.npz')['meta'])))")).toMatchObject({
    faults: ['zero:r7@i:5'],
    faultJitter: 2,
    faultSuccess: 1,
    publicKey: expect.stringMatching(/^6b17d1f2e12c4247[\da-f]{96}cbb6406837bf51f5$/),
  });
});

describe('sweep', () => {
  it('sorts every skip of a call, and run repeats any try', () => {
    const { instructions, output } = json('run aes/plain');
    const { results, counts, ...rest } = json('sweep aes/plain');
    expect(rest).toMatchObject({ kind: 'skip', coverage: 'positions', tries: instructions, output });
    expect(results.map(({ instruction }) => instruction)).toEqual([...Array(instructions).keys()]);

    const outcomeOf = (each) => (each.crash ? 'crashed' : each.output === output ? 'harmless' : 'missed');
    expect(results.map(({ outcome }) => outcome)).toEqual(results.map(outcomeOf));
    for (const outcome of ['harmless', 'crashed', 'missed']) {
      const tries = results.filter((each) => each.outcome === outcome);
      expect(counts[outcome]).toBe(tries.length);
      const { faults, output, crash } = tries.at(-1);
      expect(json('run aes/plain --fault', faults[0])).toMatchObject({ output, crash });
    }
  });

  it('takes a kind and a window', () => {
    const { results } = json(`sweep ${SUM} --kind set:r0 --all --window 1:2`);
    const harmless = results.filter(({ outcome }) => outcome === 'harmless');
    expect(results).toHaveLength(32);
    expect(harmless.flatMap(({ faults }) => faults)).toEqual(['set:r0:2@i:1', 'set:r0:3@i:1']);
  });

  it.each([
    [`${SUM} --kind zero:bonsu`, /no such symbol/],
    [`${SUM} --kind melt`, /no kind of fault/],
    ['aes/plain --pairs', /the limit for this device is 250,000/],
  ])('%s is a mistake', (line, message) => {
    expectMistake(leaklab(`sweep ${line}`), message);
  });
});
