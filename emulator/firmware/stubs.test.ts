import { describe, expect, it } from 'vitest';
import { finish } from '../../lab/testing/finish.ts';
import { onFirmware } from '../../lab/testing/firmware.ts';
import { Rig } from '../../lab/victim/rig.ts';
import { assemble } from '../testing/gcc.ts';
import { parseElf } from './elf.ts';

async function rigOn(file, board, calls = ['main()']) {
  return Rig.open(onFirmware(file, calls, board));
}
const call = async (source, board, calls) =>
  finish((await rigOn(assemble(source), board, calls)).call(0, true));

const CALLER = 'push {lr}; bl spin; adds r0, #1; pop {pc}; function spin; nop; b spin';
const READ_TWICE = 'ldr r1, =0x50060808; ldr r0, [r1]; ldr r2, [r1]; eors r0, r2; bx lr';

describe('a stubbed register', () => {
  it('reads as its value, by the byte too, and ignores writes', async () => {
    const source =
      'ldr r1, =0x40004400; str r1, [r1]; ldr r0, [r1, #8]; ldrb r2, [r1, #1]; add r0, r2; bx lr';
    expect((await call(source, { stubs: ['0x40000000..0x60000000=5', '0x40004400=0x1234'] })).returned).toBe(
      5 + 0x12,
    );
  });

  it('that is random differs from read to read and call to call, and is the same when a call is made again', async () => {
    const rig = await rigOn(assemble(READ_TWICE), { stubs: ['0x50060808=random'] });
    const [first, second, again] = [0, 1, 0].map((index) => finish(rig.call(index, false)).returned);
    expect([first === 0, first === second, first === again]).toEqual([false, false, true]);
  });

  it('is suggested by the crash without it', async () => {
    expect((await call(READ_TWICE, {})).crash).toMatch(/Stub it, as 0x50060808=0/);
  });
});

describe('a stubbed function', () => {
  it.each([
    ['spin', 1],
    ['spin=41', 42],
    ['spin=-3', 2 ** 32 - 2],
    ['spin=end', 0],
  ])('%s', async (stub, returned) => {
    expect(await call(CALLER, { stubs: [stub] })).toMatchObject({ returned, crash: null });
  });

  it('fills the buffer that it is given, and no more', async () => {
    const { output } = await call(`movs r1, #12; ${CALLER}`, { stubs: ['spin=fill:r0:r1'] }, [
      'main(out:16)',
    ]);
    expect([new Set(output.subarray(0, 12)).size > 8, [...output.subarray(12)]]).toEqual([
      true,
      [0, 0, 0, 0],
    ]);
  });

  it.each([
    ['fill:r0:r1', 0],
    ['fill:r0:r1:1', 1],
    ['fill:r0:4:-5', -5],
    ['fill:r0:r1:r1', 12],
  ])('%s returns %i', async (action, value) => {
    const { returned, output } = await call(`movs r1, #12; ${CALLER}`, { stubs: [`spin=${action}`] }, [
      'main(out:16)',
    ]);
    expect((returned - 1) | 0).toBe(value);
    expect(output.some(Boolean)).toBe(true);
  });

  it.each([
    ['0x700000000', 7],
    ['-1LL', 2 ** 32 - 1],
    ['5', 9],
  ])('that returns %s leaves %i in r1', async (value, high) => {
    const source = 'push {lr}; movs r1, #9; bl spin; mov r0, r1; pop {pc}; function spin; nop; b spin';
    expect((await call(source, { stubs: [`spin=${value}`] })).returned).toBe(high);
  });

  it('leaves any other sleep a crash', async () => {
    expect((await call(`wfi; ${CALLER}`, { stubs: ['spin'] })).crash).toMatch(/went to sleep/);
  });
});

it('a region is RAM, or read-only', async () => {
  const source = 'ldr r1, =0x30000000; str r1, [r1]; ldr r0, [r1]; bx lr';
  expect((await call(source, { memory: ['0x3000_0000:4K'] })).returned).toBe(0x3000_0000);
  expect((await call(source, { memory: ['0x30000000:4K:ro'] })).crash).toMatch(/read-only/);
});

it('a raw binary runs at its base, by a symbol or an address', async () => {
  const { bytes } = parseElf(assemble('adr r0, 1f; bx lr; .align 2; 1: nop')).segments[0];
  for (const [board, calls] of [
    [{ symbols: ['f=0x10000'] }, ['f()']],
    [{}, ['0x10001()']],
  ])
    expect(finish((await rigOn(bytes, { base: '64K', ...board }, calls)).call(0, false)).returned).toBe(
      0x10004,
    );
});

it.each([
  [{ stubs: ['nothing'] }, /no function "nothing"/],
  [{ stubs: ['spin=fill:r0'] }, /which arguments are the buffer/],
  [{ stubs: ['0x20000000=1'] }, /is memory, and only a peripheral/],
  [{ stubs: ['spin=0x10000000000000000'] }, /does not fit in 64 bits/],
  [{ stubs: ['0x40000000=0x100000000'] }, /does not fit in a register/],
  [{ stubs: ['spin=fill:r0:r1:r7'] }, /must be a number/],
  [{ memory: ['0x30000000'] }, /not a region of memory/],
  [{ memory: ['0x30000000:900M'] }, /limit of 256 MiB/],
  [{ memory: ['0xffffff00:1M'] }, /past address 0xffffffff/],
  [{ base: '0' }, /An ELF file has its own addresses/],
])('%o is explained', async (board, message) => {
  await expect(call(CALLER, board)).rejects.toThrow(message);
});
