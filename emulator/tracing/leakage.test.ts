import { describe, expect, it } from 'vitest';
import { CPUS } from '../machine.ts';
import { load, only, record, trace } from '../testing/harness.ts';
import { MODELS } from './models.ts';

const RETURN_CYCLES = 3;
const body = ({ samples }) => samples.slice(0, -RETURN_CYCLES);

describe('every cycle has one sample', () => {
  it.each(CPUS)('500 NOPs and 500 EORs give 1,000 on the %s', async (cpu) => {
    const run = await trace('.rept 500; nop; eors r1, r2; .endr; bx lr', { cpu });
    expect([run.instructions, body(run).length]).toEqual([1001, 1000]);
  });

  it('a swap in an IT block has one length for both key bits', async () => {
    const swap = 'cmp r0, #0; ittt ne; movne r3, r1; movne r1, r2; movne r2, r3; bx lr';
    const [kept, swapped] = await Promise.all(
      [0, 1].map((bit) => trace(swap, { call: `main(${bit}, 5, 9)` })),
    );
    expect([kept.instructions, kept.samples.length]).toEqual([6, 8]);
    expect([swapped.instructions, swapped.samples.length]).toEqual([6, 8]);
    expect(swapped.samples).not.toEqual(kept.samples);
  });

  it('also where the optimiser can tell that a condition fails', async () => {
    const run = await trace(
      'movs r1, #0; cmp r1, #0; itt ne; movne r2, #1; movne r3, #1; cbnz r1, 1f; nop; 1: bx lr',
    );
    expect([run.instructions, body(run).length]).toEqual([8, 7]);
  });
});

describe('weight', () => {
  it('storing 00, 0F and FF differs by 0, 4 and 8', async () => {
    const run = await trace('strb r1, [r0]; strb r2, [r0]; strb r3, [r0]; bx lr', {
      call: 'main(out:4, 0x700, 0x0f, 0xff)',
    });
    expect(body(run).map((sample) => sample - run.samples[0])).toEqual([0, 4, 8]);
  });

  it('counts a result that is overwritten unread, or that equals the old value', async () => {
    const run = await trace('movs r1, #7; movs r1, #7; movs r1, #1; mov r1, r1; bx lr', {
      model: only('weight'),
    });
    expect(body(run)).toEqual([3, 3, 1, 1]);
  });

  it.each(['r0', 'r7', 'r8', 'r12', 'lr'])('counts a result in %s', async (register) => {
    const run = await trace(`mov r1, lr; mov ${register}, #0xf1; bx r1`, { model: only('weight') });
    expect(run.samples[1]).toBe(5);
  });

  it('counts both halves of a long product', async () => {
    expect(
      body(
        await trace('umull r2, r3, r0, r1; bx lr', { model: only('weight'), call: 'main(0xffffffff, 6)' }),
      ),
    ).toEqual([30 + 2]);
  });

  it('gives each word of a multiple load its own cycle, the base register too', async () => {
    const run = await trace('ldm r0, {r0, r1, r2}; bx lr', {
      model: only('weight'),
      call: 'main(hex:01000000 03000000 ff000000)',
    });
    expect(body(run)).toEqual([0, 1, 2, 8]);
  });
});

it('distance counts the bits that flip in a register', async () => {
  const run = await trace('movs r1, #0x0f; movs r1, #0xf0; movs r1, #0xf0; str r1, [r0]; bx lr', {
    model: only('distance'),
  });
  expect(body(run)).toEqual([4, 8, 0, 0]);
});

it('the operand buses show the change from one instruction’s operands to the next’s', async () => {
  const run = await trace('mov r4, r0; mov r5, r1; movs r6, #255; mov r6, r1; bx lr', {
    model: only('operandBus'),
    call: 'main(0x0f, 0xf1)',
  });
  expect(body(run)).toEqual([4, 7, 0, 0]);
});

describe('the memory bus shows every word, on repeated runs', () => {
  it.each([
    ['literal loads', 'ldr r1, 1f; ldr r2, 2f; bx lr; .align 2; 1: .word 0x0f; 2: .word 0xf1', [0, 4, 7]],
    ['ldm', 'ldm r0, {r1, r2}; bx lr', [0, 4, 7]],
    ['ldrd', 'ldrd r1, r2, [r0]; bx lr', [0, 4, 7]],
    ['pop', 'mov sp, r0; nop; pop {r1, r2}; bx lr', [0, 0, 0, 4, 7]],
    ['vldr', 'vldr d0, [r0]; bx lr', [0, 4, 7]],
    ['ldrsb', 'ldrsb r1, [r0, #4]; bx lr', [0, 5]],
    ['stm', 'stm r0, {r1, r2}; bx lr', [0, 2, 1]],
  ])('%s', async (_name, source, expected) => {
    const program = await load(source, { call: 'main(hex:0f000000 f1000000, 3, 7)' });
    for (let run = 0; run < 3; run++)
      expect(body(record(program, { model: only('memoryBus') }))).toEqual(expected);
  });
});

it('a sample is its unit’s base plus the weighted terms', async () => {
  const source = 'push {r4, lr}; ldr r1, [r0]; eors r1, r2; mul r4, r1, r1; str r4, [r0]; pop {r4, pc}';
  const options = { call: 'main(hex:12345678, 0, 0x9abc)' };
  const model = { ...MODELS.bench, pulse: [1] };
  const expected = (await trace(source, { ...options, model: { ...model, terms: [] } })).samples;
  for (const { term, weight } of model.terms) {
    const { samples } = await trace(source, { ...options, model: only(term) });
    for (const [cycle, count] of samples.entries()) expected[cycle] += weight * count;
  }
  expect((await trace(source, { ...options, model })).samples).toEqual(expected);
});

describe('a window', () => {
  const NESTED = `
    push {r4, lr}; movs r4, #200
    1: adds r1, r4; ldm r0, {r2, r3}; udiv r2, r1, r4; subs r4, #1; bne 1b
    movs r1, #2; bl countdown; movs r1, #1; bl countdown; pop {r4, pc}
    function countdown; push {lr}; subs r1, #1; it ne; blne countdown; pop {pc}
    function unused; bx lr`;

  it('of cycles is that slice of the whole trace, noise and all, wherever it cuts', async () => {
    const program = await load(NESTED);
    const options = { noise: 1, model: MODELS.distance };
    const whole = record(program, options);
    for (let from = 0; from < whole.cycles; from += from < 80 ? 1 : 37) {
      const part = record(program, { ...options, window: { from, to: from + 45 } });
      expect(part.samples).toEqual(whole.samples.slice(from, from + 45));
      expect([part.cycles, part.ending]).toEqual([whole.cycles, 'returned']);
    }
  });

  it('of a function is its first call, through any recursion, to its return', async () => {
    const program = await load(NESTED);
    const { samples, recorded } = record(program, { window: 'countdown' });
    // Two levels: push, subs, it and pop each, and a bl that is taken once and skipped once.
    expect(samples.length).toBe(2 * (2 + 1 + 1 + 5) + 2 + 1);
    expect(samples).toEqual(record(program).samples.slice(recorded.from, recorded.to));
  });

  it('may be the called function itself, and is empty for one that never runs', async () => {
    const program = await load(NESTED);
    expect(record(program, { window: 'main' }).samples).toEqual(record(program).samples);
    expect(record(program, { window: 'unused' })).toMatchObject({ samples: [], ending: 'returned' });
  });

  it.each(['core', { from: 5, to: 12 }])(
    '%o carries nothing over from before it, under bench',
    async (window) => {
      const leaky =
        'ldr r1, [r0]; mov r2, r1; b core; function core; mov r3, r4; str r4, [r0]; nop; nop; bx lr';
      const [zeros, ones] = await Promise.all(
        ['00000000', 'ffffffff'].map((secret) =>
          trace(leaky, { model: MODELS.bench, window, call: `main(hex:${secret})` }),
        ),
      );
      expect(ones.samples).toEqual(zeros.samples);
      expect(ones.samples).toHaveLength(7);
    },
  );
});
