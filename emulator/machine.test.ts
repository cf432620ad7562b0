import { describe, expect, it } from 'vitest';
import { functionAddress } from './firmware/symbols.ts';
import { CPUS, PC } from './machine.ts';
import { load, openMachine, record, trace } from './testing/harness.ts';
import { randomWords } from './testing/random-words.ts';
import { Instrument, probeFor } from './tracing/instrument.ts';
import { MODELS } from './tracing/models.ts';

/** IT blocks, pipelined loads and an unaligned one, on both sides of a page boundary. */
const AWKWARD = `
  push {r4-r7, lr}; movs r4, #5; b 1f
  .org 0xfe6
  1: ldr r1, [r0]; ldr r2, [r0, #4]; adds r1, r4; lsrs r3, r4, #1
  itete cs; ldrcs r5, [r0, #1]; addcc r2, r1; strcs r1, [r0]; eorcc r5, r5, r2, ror #3
  umull r6, r7, r1, r2; stm r0, {r1, r6}; udiv r6, r2, r4; ldrex r1, [r0]; strex r3, r7, [r0]
  subs r4, #1; bne 1b
  pop {r4-r7, pc}`;

const stateOf = (machine, buffer) => ({
  registers: Array.from({ length: 17 }, (_, number) => machine.register(number)),
  memory: [...machine.read(buffer - 32, 64)],
  counts: [machine.instructions, machine.cycles],
});

describe.each(['m3', 'm4'])('stopping on the %s', (cpu) => {
  async function setUp() {
    const program = await load(AWKWARD, { cpu, call: 'main(hex:0123456789abcdef 00000000)' });
    const { machine } = program;
    const instrument = new Instrument(machine, MODELS.bench, 1);
    program.start(0);
    const start = machine.snapshot();
    /** Runs with each set of options in turn, and then to the end. */
    const runWith = (stops) => {
      machine.restore(start);
      instrument.begin(new Uint8Array(16));
      const samples = [];
      const reached = [];
      for (const options of [...stops, {}]) {
        const from = machine.cycles;
        machine.run({ ...options, recording: true });
        if (machine.cycles > from) samples.push(...instrument.read(from, from, machine.cycles));
        reached.push({ instructions: machine.instructions, cycles: machine.cycles });
      }
      return { reached, result: { samples, ...stateOf(machine, program.layout.stackTop) } };
    };
    return { machine, runWith, whole: runWith([]).result };
  }

  it('after n instructions and resuming equals one run, for every n', async () => {
    const { runWith, whole } = await setUp();
    expect(whole.counts[0]).toBe(4 + 5 * 16);
    for (let n = 0; n <= whole.counts[0]; n++) {
      const { reached, result } = runWith([{ instructions: n }]);
      expect(reached[0].instructions).toBe(n);
      expect(result).toEqual(whole);
    }
  });

  it('at cycle n ends with the instruction that holds it, for every n', async () => {
    const { runWith, whole } = await setUp();
    const stepped = runWith(Array.from({ length: whole.counts[0] }, (_, n) => ({ instructions: n + 1 })));
    expect(stepped.result).toEqual(whole);
    for (let n = 1; n <= whole.counts[1]; n++) {
      const { reached, result } = runWith([{ cycles: n }]);
      expect(reached[0]).toEqual(stepped.reached.find(({ cycles }) => cycles >= n));
      expect(result).toEqual(whole);
    }
  });
});

describe('a snapshot', () => {
  it('taken at any instruction replays the rest of the call', async () => {
    const program = await load(AWKWARD);
    const { machine } = program;
    program.start(0);
    const snapshots = [];
    do snapshots.push(machine.snapshot());
    while (machine.run({ instructions: machine.instructions + 1 }) === 'limit');
    const end = stateOf(machine, program.layout.stackTop);
    for (const snapshot of snapshots.reverse()) {
      machine.restore(snapshot);
      expect(machine.run()).toBe('returned');
      expect(stateOf(machine, program.layout.stackTop)).toEqual(end);
    }
  });

  it('undoes writes to pages that had never been written when it was taken', async () => {
    const program = await load(
      'ldr r0, =0x20030000; ldr r1, [r0]; adds r1, #1; str r1, [r0]; mov r0, r1; bx lr',
    );
    const clean = program.machine.snapshot();
    const count = () => (record(program), program.machine.register(0));
    expect([count(), count()]).toEqual([1, 2]);
    program.machine.restore(clean);
    expect(count()).toBe(1);
  });
});

describe('code in RAM', () => {
  // The buffer holds `movs r0, #1; bx lr`.
  const call = 'main(hex:0120 7047)';

  it('runs as rewritten by the program', async () => {
    const program = await load(
      'push {r4-r6, lr}; adds r4, r0, #1; blx r4; mov r5, r0; movs r1, #40; strb r1, [r4, #-1]; blx r4; add r0, r5; pop {r4-r6, pc}',
      { call },
    );
    record(program);
    expect(program.machine.register(0)).toBe(41);
  });

  it('runs as rewritten by the host, and as restored by a snapshot', async () => {
    const program = await load('adds r0, #1; bx r0', { call });
    const { machine } = program;
    const result = () => (record(program), machine.register(0));
    const original = machine.snapshot();
    expect(result()).toBe(1);
    machine.write(program.layout.stackTop, Uint8Array.of(9));
    expect(result()).toBe(9);
    machine.restore(original);
    expect(result()).toBe(1);
  });
});

it('a load inside an IT block does not mislead the branches after it', async () => {
  const program = await load(
    '.byte 0x80,0x42, 0x04,0xbf, 0x01,0x68, 0x80,0x42, 0xff,0xe7, 0x00,0x22, 0x01,0x32, 0x00,0xd0, 0x01,0x33, 0x00,0xbf; bx lr',
  );
  expect(record(program).ending).toBe('returned');
  expect(program.machine.register(3)).toBe(1);
});

it('an unaligned word may straddle two pages', async () => {
  const program = await load('ldr r1, =0x20000ffe; str r0, [r1]; ldr r0, [r1]; ldrh r1, [r1, #2]; bx lr', {
    call: 'main(0x11223344)',
  });
  record(program);
  expect([program.machine.register(0), program.machine.register(1)]).toEqual([0x11223344, 0x1122]);
});

it('a watched address stops a run at each arrival, also in the middle of a block', async () => {
  const program = await load('movs r0, #3; 1: nop; function middle; nop; subs r0, #1; bne 1b; bx lr');
  const { machine } = program;
  record(program);
  program.start(0);
  machine.watch(functionAddress(program.firmware, 'middle'));
  const stops = Array.from({ length: 4 }, () => [machine.run(), machine.instructions]);
  expect(stops).toEqual([
    ['watched', 2],
    ['watched', 6],
    ['watched', 10],
    ['returned', 14],
  ]);
});

it('results hold when there is more code than the cache keeps', async () => {
  // An indirect jump is not followed ahead of time, so each of these is a module of its own.
  const run = await trace(
    'movs r2, #2; 2:\n.rept 2200; adds r0, #1; adr.w r1, 1f + 1; bx r1; 1:\n.endr; subs r2, #1; bne.w 2b; bx lr',
    { call: 'main(0)' },
  );
  expect([run.ending, run.instructions]).toEqual(['returned', 2 + 2 * (3 * 2200 + 2)]);
});

it.each(CPUS)(
  'random bytes never upset the %s: each run ends with a reason',
  { tags: 'long' },
  async (cpu) => {
    const random = randomWords(7);
    const machine = await openMachine(cpu);
    const halfword = () => (random() % 3 ? random() : random() | 0xe800);
    machine.map(0x0800_0000, 2 ** 16, false, (bytes) =>
      bytes.set(new Uint8Array(Uint16Array.from({ length: 2 ** 15 }, halfword).buffer)),
    );
    machine.map(0, 2 ** 16, true);
    machine.setProbe(probeFor(MODELS.bench));
    const start = machine.snapshot();
    const stops = new Set();
    for (let address = 0x0800_0000; address < 0x0801_0000; address += 6) {
      machine.restore(start);
      machine.start(address);
      stops.add(machine.run({ instructions: 500, recording: true }));
      expect(machine.cycles).toBeGreaterThanOrEqual(machine.instructions);
      expect(machine.register(PC) % 2).toBe(0);
    }
    expect([...stops]).toEqual(expect.arrayContaining(['undefined', 'read-unmapped', 'supervisor-call']));
  },
);
