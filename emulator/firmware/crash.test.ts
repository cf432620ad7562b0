import { describe, expect, it } from 'vitest';
import { trace } from '../testing/harness.ts';

const inside = (code) => `push {lr}; bl culprit; pop {pc}; function culprit; nop; ${code}; bx lr`;

describe('a crash gives the address, the function and the likely mend', () => {
  it.each([
    ['ldr r1, [r1, #8]', /at 0x0800000a \(culprit\+2\): it read 0x00000008.*null pointer/],
    ['ldr r1, =0x40021000; str r0, [r1]', /\(culprit\+4\): it wrote to 0x40021000.*peripheral/],
    ['ldr r1, =0xe000e010; ldr r0, [r1]', /read 0xe000e010.*peripheral/],
    ['ldr r1, =0x70000000; ldr r0, [r1]', /read 0x70000000.*Check the pointers/],
    ['1: str r1, [r0], #4; b 1b', /past the end of the arguments/],
    ['1: push {r0-r7}; b 1b', /stack of 1 MiB has overflowed/],
    ['ldr r1, =0x08000000; str r0, [r1]', /wrote to 0x08000000, which is read-only flash/],
    [
      'ldr r1, =0x60000001; blx r1',
      /at 0x60000000: there is no code there.*\(culprit\+6\).*function pointer/,
    ],
    ['ldr r1, =0x08000000; bx r1', /\(main\): it jumped there without the Thumb bit/],
    ['udf #0', /\(culprit\+2\): that instruction is undefined on the Cortex-M4/],
    ['.inst.w 0xee300b00', /undefined on the Cortex-M4/],
    ['.inst.w 0xe8d0127f', /undefined on the Cortex-M4/],
    ['bkpt #0xab', /breakpoint.*semihosted/],
    ['svc #0', /\(culprit\+2\): it made a supervisor call/],
    ['wfi', /\(culprit\+2\): it went to sleep/],
    ['wfe', /\(culprit\+2\): it went to sleep/],
  ])('%s', async (code, message) => {
    const { ending, crash } = await trace(inside(code));
    expect(ending).toBe('crashed');
    expect(crash).toMatch(message);
  });
});

it('a crash keeps the samples and counts of what ran before it, also inside an IT block', async () => {
  const run = await trace('movs r1, #0; cmp r1, #0; itt eq; moveq r2, #1; ldreq r2, [r1]; bx lr');
  expect(run).toMatchObject({ instructions: 4, cycles: 4, crash: expect.stringContaining('(main+8)') });
  expect(run.samples).toHaveLength(4);
});

it('a pair of words whose second is unmapped names that one, though the first overwrites the base', async () => {
  expect((await trace('ldr r0, =0x2003fffc; ldrd r0, r1, [r0]; bx lr')).crash).toContain(
    'it read 0x20040000',
  );
});

describe('an unaligned access faults where a real core does', () => {
  it.each([
    ['ldr r1, [r0]', 'm0', 'crashed'],
    ['strh r1, [r0]', 'm0', 'crashed'],
    ['ldr r1, [r0]', 'm3', 'returned'],
    ['ldm r0!, {r1, r2}', 'm3', 'crashed'],
    ['stm r0!, {r1, r2}', 'm4', 'crashed'],
    ['ldrd r1, r2, [r0]', 'm4', 'crashed'],
    ['strd r1, r2, [r0]', 'm3', 'crashed'],
    ['ldrex r1, [r0]', 'm4', 'crashed'],
  ])('%s on the %s has %s', async (code, cpu, ending) => {
    const run = await trace(`adds r0, #1; ${code}; bx lr`, { cpu });
    expect(run.ending).toBe(ending);
    if (run.crash) expect(run.crash).toContain('unaligned access to 0x2f100001');
  });
});

it('an endless loop has hung at exactly the limit', async () => {
  const run = await trace(inside('1: adds r1, #1; b 1b'), { limit: 100_001 });
  expect(run).toMatchObject({ ending: 'hung', instructions: 100_001 });
  expect(run.crash).toMatch(/^hung at 0x0800000a \(culprit\+2\).*100,001 instructions/);
});

it('a call that returns on its last allowed instruction has not hung', async () => {
  expect((await trace('nop; yield; bx lr', { limit: 3 })).ending).toBe('returned');
});
