import { describe, expect, it } from 'vitest';
import { functionAddress } from '../firmware/symbols.ts';
import { CPUS, PC, STATUS } from '../machine.ts';
import { load } from '../testing/harness.ts';
import { Instrument } from '../tracing/instrument.ts';
import { MODELS } from '../tracing/models.ts';
import { formatFault, parseFault } from './fault.ts';
import { Glitcher } from './glitcher.ts';

const scramble = (index, size) => new Uint8Array(size).fill(0xa0 + index);

/** Runs with each set of options in turn, and then to the end. */
function glitch(program, faults, stops = []) {
  const { machine, firmware, layout } = program;
  program.initial ??= machine.snapshot();
  machine.restore(program.initial);
  const instrument = new Instrument(machine, MODELS.bench, 0);
  instrument.begin(new Uint8Array(16));
  program.start(0);
  const glitcher = new Glitcher(machine, firmware, faults.map(parseFault), scramble);
  const samples = [];
  let stop;
  for (const options of [...stops, { instructions: 1000 }]) {
    do {
      const from = machine.cycles;
      stop = machine.run({ ...options, recording: true });
      if (machine.cycles > from) samples.push(...instrument.read(from, from, machine.cycles));
    } while (stop === 'paused');
  }
  const registers = Array.from({ length: STATUS + 1 }, (_, number) => machine.register(number));
  const state = {
    stop,
    registers,
    memory: [...machine.read(layout.stackTop, 16)],
    instructions: machine.instructions,
  };
  return { state, samples, cycles: machine.cycles, strikes: glitcher.strikes, r: registers };
}

/** No instruction runs twice, so a fault on one is the same as a program with that one changed. */
const STRAIGHT = [
  ...['movs r1, #5', 'mov.w r2, #0x1200', 'cmp r1, #5', 'itete eq', 'addeq r3, r1, r2', 'movne r3, #9'],
  ...[
    'streq r1, [r0]',
    'ldrne.w r4, [r0]',
    'ldr r5, [r0]',
    'itt cs',
    'mulcs r5, r1, r5',
    'strcs.w r5, [r0, #12]',
  ],
  ...['umull r6, r7, r2, r2', 'stm r0!, {r3, r6}'],
];
const SOURCE = `${STRAIGHT.join('\n')}\n bx lr; nop; nop`;

function addressesOf(program) {
  const { machine } = program;
  program.initial = machine.snapshot();
  program.start(0);
  return STRAIGHT.map((_, index) => (machine.run({ instructions: index }), machine.register(PC))).concat(
    (machine.run({ instructions: STRAIGHT.length }), machine.register(PC)),
  );
}

/** The state that the program leaves with other bytes at an address, and no fault. */
function patched(program, address, bytes) {
  const { machine, initial } = program;
  machine.restore(initial);
  machine.write(address, Uint8Array.from(bytes));
  program.initial = machine.snapshot();
  const { state } = glitch(program, []);
  program.initial = initial;
  return state;
}

describe('a fault on the fetch', () => {
  it('skips any instruction as a NOP would, IT and those within its block included', async () => {
    const program = await load(SOURCE);
    const addresses = addressesOf(program);
    const states = STRAIGHT.map((text, index) => {
      const nop = addresses[index + 1] - addresses[index] === 2 ? [0x00, 0xbf] : [0xaf, 0xf3, 0x00, 0x80];
      const { state } = glitch(program, [`skip@i:${index}`]);
      expect(state, text).toEqual(patched(program, addresses[index], nop));
      return JSON.stringify(state);
    });
    // Only the two whose condition fails change nothing.
    expect(states.filter((state) => state === JSON.stringify(glitch(program, []).state))).toHaveLength(2);
  });

  it('flips any bit of any instruction as a patch of the flash would', async () => {
    const program = await load(SOURCE);
    const addresses = addressesOf(program);
    let compared = 0;
    for (const [index, text] of STRAIGHT.entries()) {
      const address = addresses[index];
      const size = addresses[index + 1] - addresses[index];
      for (let bit = 0; bit < 8 * size; bit++) {
        const { state } = glitch(program, [`flip:insn:${bit}@i:${index}`]);
        const bytes = program.machine.read(address, size);
        bytes[size === 4 ? (bit >> 3) ^ 2 : bit >> 3] ^= 1 << (bit & 7);
        const expected = patched(program, address, bytes);
        // A branch back to the patch meets it again, where the fault is over.
        if (expected.instructions > STRAIGHT.length + 2) continue;
        expect(state, `bit ${bit} of ${text}`).toEqual(expected);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(250);
  });

  it.each(CPUS)('strikes one turn of a loop on the %s, and leaves the code as it was', async (cpu) => {
    const program = await load('movs r1, #0; movs r2, #4; 1: adds r1, #1; subs r2, #1; bne 1b; bx lr', {
      cpu,
    });
    expect(glitch(program, ['flip:insn:4@i:5']).r[1]).toBe(3 + 17);
    expect(glitch(program, ['skip@i:5']).r[1]).toBe(3);
    expect(glitch(program, ['skip@i:7']).r[1]).toBe(2);
    expect(glitch(program, ['zero:insn@i:5', 'set:insn:13@i:5', 'set:insn:8@i:5']).r[1]).toBe(2);
    expect(glitch(program, []).r[1]).toBe(4);
  });

  it('counts a skipped instruction, and gives it one cycle', async () => {
    const program = await load('ldm r0, {r1-r4}; bx lr');
    const clean = glitch(program, []);
    const skipped = glitch(program, ['skip@i:0']);
    expect([skipped.state.instructions, clean.cycles - skipped.cycles]).toEqual([2, 4]);
    expect(skipped.samples).toHaveLength(skipped.cycles);
  });
});

describe('a fault on the state', () => {
  const COPY = `
    movs r1, #0x0f; mov r2, r1; cmp r1, r1; ite eq; moveq r3, #1; movne r3, #2
    ldr r4, =word; ldrd r4, r5, [r4]; movs r6, #1; bx lr
    .data; .type word, %object; .size word, 8; word: .word 0x11223344, 0x55667788`;

  it.each([
    ['flip:r1:0@i:1', 2, 0x0e],
    ['flip:r1:0@i:2', 2, 0x0f],
    ['set:r1:31@i:1', 2, 0x8000000f],
    ['set:r1:1@i:1', 2, 0x0f],
    ['clear:r1:3@i:1', 2, 0x07],
    ['zero:r1@i:1', 2, 0],
    ['random:r1@i:1', 2, 0xa0a0a0a0],
    ['flip:flags:Z@i:3', 3, 2],
    ['flip:flags:30@i:5', 3, 2],
    ['flip:flags:C@i:3', 3, 1],
    ['zero:flags@i:4', 3, 2],
    ['flip:word:9@i:7', 4, 0x11223144],
    ['flip:word:9@i:8', 4, 0x11223344],
    ['flip:0x20000004:0@i:0', 5, 0x55667789],
    ['zero:word+2@i:0', 5, 0x55660000],
    ['zero:word+6@i:0', 5, 0x00007788],
    ['random:word+1/1@i:0', 4, 0x1122a044],
    ['clear:word/8:62@i:0', 5, 0x15667788],
  ])('%s leaves r%i at %i', async (fault, register, value) => {
    expect(glitch(await load(COPY), [fault]).r[register]).toBe(value);
  });

  it('on the program counter goes on from there', async () => {
    const program = await load('movs r1, #1; movs r2, #2; movs r3, #3; bx lr');
    expect(glitch(program, ['set:pc:2@i:0']).r.slice(1, 4)).toEqual([0, 0, 3]);
    expect(glitch(program, ['flip:pc:24@i:1']).state.stop).toBe('fetch-unmapped');
  });

  it('on the flash changes the code from then on', async () => {
    const program = await load('movs r1, #0; movs r2, #4; 1: adds r1, #1; subs r2, #1; bne 1b; bx lr');
    expect(glitch(program, ['flip:main+4:1@i:5']).r[1]).toBe(1 + 3 * 3);
    expect(glitch(program, []).r[1]).toBe(4);
  });

  it('says where it struck and what it changed', async () => {
    const program = await load(COPY);
    const [{ fault, ...strike }] = glitch(program, ['flip:r1:4@c:1']).strikes;
    const address = functionAddress(program.firmware, 'main') + 2;
    expect(formatFault(fault)).toBe('flip:r1:4@c:1');
    expect(strike).toEqual({
      instruction: 1,
      cycle: 1,
      address,
      change: { bits: 32, before: 15n, after: 31n },
    });
  });

  it.each(['flip:pc:0', 'flip:sp:1'])('says that %s changes nothing, as the bit is wired', async (effect) => {
    const [{ change }] = glitch(await load(COPY), [`${effect}@i:1`]).strikes;
    expect(change.after).toBe(change.before);
  });

  it('says that random flags are only five bits', async () => {
    const [{ change }] = glitch(await load(COPY), ['random:flags@i:1']).strikes;
    expect(change.after).toBe(0xa000_0000n);
  });

  it.each([
    ['zero:nowhere@i:0', /no such symbol/],
    ['zero:r16@i:0', /r0 to r12/],
    ['zero:word+8@i:0', /word has 8 bytes/],
    ['zero:0x60000000@i:0', /no memory is mapped/],
  ])('refuses %s', async (fault, message) => {
    const program = await load(COPY);
    expect(() => glitch(program, [fault])).toThrow(message);
  });
});

describe('timing a fault', () => {
  const LOOP = `
    push {r4-r7, lr}; movs r4, #4
    1: ldr r1, [r0]; adds r1, r4; lsrs r3, r4, #1
    ite cs; ldrcs r5, [r0, #1]; addcc r2, r1
    stm r0, {r1, r2}; udiv r6, r2, r4; subs r4, #1; bne 1b
    pop {r4-r7, pc}`;
  const outcomeOf = ({ state, samples }) => ({ state, samples });

  it('by any cycle is the same as by the instruction that holds it, also after an earlier fault', async () => {
    const program = await load(LOOP);
    for (const earlier of [[], ['skip@i:8']]) {
      const { state, cycles } = glitch(program, earlier);
      const starts = Array.from({ length: state.instructions }, (_, index) =>
        glitch(program, [...earlier, `set:r9:0@i:${index}`]).strikes.at(-1),
      );
      for (let cycle = earlier.length > 0 ? starts[9].cycle : 0; cycle < cycles; cycle++) {
        const { instruction } = starts.findLast((start) => start.cycle <= cycle);
        const byCycle = glitch(program, [`skip@c:${cycle}`, ...earlier]);
        expect(byCycle.strikes[0].instruction).toBe(instruction);
        expect(outcomeOf(byCycle)).toEqual(outcomeOf(glitch(program, [...earlier, `skip@i:${instruction}`])));
      }
      expect(glitch(program, [`skip@c:${cycles}`, ...earlier]).strikes).toHaveLength(earlier.length);
    }
  });

  it('is not changed by stopping anywhere on the way', async () => {
    const program = await load(LOOP);
    const faults = ['flip:r1:3@i:4', 'skip@c:30', 'flip:insn:6@i:3', 'random:r2@c:60'];
    const whole = glitch(program, faults);
    expect(whole.strikes).toHaveLength(4);
    for (let n = 0; n < whole.cycles; n++) {
      expect(glitch(program, faults, [{ instructions: n }])).toEqual(whole);
      expect(glitch(program, faults, [{ cycles: n }])).toEqual(whole);
    }
  });

  it('strikes again after a return to an earlier snapshot', async () => {
    const { machine, firmware } = await load('movs r1, #1; adds r1, #1; adds r1, #1; bx lr');
    machine.start(functionAddress(firmware, 'main'));
    new Glitcher(machine, firmware, [parseFault('flip:r1:4@i:2')], scramble);
    while (machine.run({ instructions: 2 }) === 'paused');
    const before = machine.snapshot();
    for (let turn = 0; turn < 2; turn++) {
      expect(machine.register(1)).toBe(2);
      while (machine.run() === 'paused');
      expect(machine.register(1)).toBe(19);
      machine.restore(before);
    }
  });
});
