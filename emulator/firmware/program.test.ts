import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { assemble } from '../testing/gcc.ts';
import { load, openMachine, record } from '../testing/harness.ts';
import { parseCall } from './call.ts';
import { parseElf } from './elf.ts';
import { loadFirmware } from './layout.ts';
import { Program } from './program.ts';

const WITH_DATA = assemble(`
  ldr r1, [r0]; ldr r2, =zeroed; ldr r2, [r2]; adds r0, r1, r2; bx lr
  .data; .global counter; .type counter, %object; counter: .word 1234
  .bss; zeroed: .space 4`);

async function resultOf(firmware, call) {
  const program = await load(firmware, { call });
  expect(record(program).crash).toBeNull();
  return program.machine.register(0);
}

describe('a call', () => {
  it('finds .data loaded and .bss zeroed, and can be given a symbol', async () => {
    expect(await resultOf(WITH_DATA, 'main(&counter)')).toBe(1234);
  });

  it('has arguments past the fourth on a stack that is aligned to 8', async () => {
    const sum =
      'mov r1, sp; and r1, #7; add r0, r1; ldm sp, {r1, r2, r12}; add r0, r3; add r0, r1; add r0, r2; add r0, r12; bx lr';
    expect(await resultOf(sum, 'main(1, 0, 0, 0x20, 300, 4000, -50000)')).toBe(
      2 ** 32 + 1 + 32 + 300 + 4000 - 50_000,
    );
  });

  it('may be typed with spaces, a semicolon or no brackets', async () => {
    expect(await resultOf('ldr r0, [r0]; bx lr', ' main ( hex: 0x01 02 0A 0b ) ; ')).toBe(0x0b0a0201);
    expect(await resultOf('movs r0, #3; bx lr', 'main')).toBe(3);
  });

  it.each([
    ['main(', /not a call/],
    ['main(1,,2)', /"" is not an argument/],
    ['main(banana)', /"banana" is not an argument/],
    ['main(18446744073709551616)', /does not fit in 64 bits/],
    ['main(5x)', /must be a number/],
    ['main(hex:abc)', /odd number of hex digits/],
    ['main(hex:2b7e…)', /has "…" in it/],
    ['main(input:0)', /from 1 to 1 MiB/],
    ['main(out:9999999999)', /from 1 to 1 MiB/],
    ['main(buf:a:4, buf:a:8)', /two sizes, 4 and 8/],
    ['mian()', /no function "mian". It has .*main/],
    ['counter()', /no function "counter"/],
    ['main(&missing)', /no symbol "missing"/],
  ])('%s is refused', async (call, message) => {
    await expect(load(WITH_DATA, { call })).rejects.toThrow(message);
  });
});

it('buffers of one name are one buffer, and those of a role are filled in order', async () => {
  const firmware = parseElf(
    assemble(
      'ldrb r1, [r1]; ldrb r2, [r2]; subs r1, r2; strb r1, [r0]; bx lr; function get; ldrb r0, [r0]; strb r0, [r1]; bx lr',
    ),
  );
  const program = new Program(
    await openMachine(),
    firmware,
    ['main(buf:state:1, input:1, input:1)', 'get(buf:state:1, out:1)'].map(parseCall),
  );
  program.fill('input', Uint8Array.of(50, 8));
  for (const index of [0, 1]) {
    program.start(index);
    program.machine.run();
  }
  const output = new Uint8Array(1);
  program.collect('out', output);
  expect([...output]).toEqual([42]);
});

it('public: and input: arguments share the input in order, and are listed apart', async () => {
  const program = await load('bx lr', { call: 'main(public:2, input:1, public:1)' });
  program.fill('input', Uint8Array.of(1, 2, 3, 4));
  const listed = (kind) =>
    program
      .buffersOf(kind)
      .map(({ address, size, start }) => [start, ...program.machine.read(address, size)]);
  expect(listed('public')).toEqual([
    [0, 1, 2],
    [3, 4],
  ]);
  expect(listed('input')).toEqual([[2, 3]]);
});

describe('an ELF file', () => {
  it('tells the data in its code', () => {
    const { segments, dataInCode } = parseElf(
      assemble(`nop; b 1f; .word 1, 2; 1: nop; bx lr; .word 3
        .data; .word 4`),
    );
    const { address } = segments[0];
    expect(dataInCode.map(({ from, to }) => [from - address, to - address])).toEqual([
      [4, 12],
      [16, 20],
    ]);
  });

  const changed = (offset, ...bytes) =>
    Uint8Array.from(WITH_DATA, (byte, index) => bytes[index - offset] ?? byte);

  it.each([
    ['empty', new Uint8Array(), /is empty/],
    ['text', new TextEncoder().encode('int main(void) {}'), /not an ELF file/],
    ['cut in its header', WITH_DATA.slice(0, 30), /cut short/],
    ['cut later', WITH_DATA.slice(0, -50), /cut short/],
    ['for x86-64', changed(18, 62), /for x86-64/],
    ['big-endian', changed(5, 2), /big-endian/],
    ['not linked', changed(16, 1), /an object file/],
    ['stripped', changed(48, 0, 0), /no symbols/],
    ['too large', new Uint8Array(64 * 2 ** 20 + 1), /64 MiB/],
  ])('that is %s is refused', (_what, file, message) => {
    expect(() => parseElf(file)).toThrow(message);
  });

  it('that asks for gigabytes is refused', async () => {
    await expect(load(changed(52 + 20, 0, 0, 0, 0x70))).rejects.toThrow(/limit of 256 MiB/);
  });

  it('that is damaged anywhere loads, or is refused as the user’s mistake', async () => {
    const offset = fc.oneof(fc.nat(120), fc.nat(WITH_DATA.length - 1));
    const loadsOrIsRefused = fc.asyncProperty(
      offset,
      fc.uint8Array({ minLength: 1, maxLength: 4 }),
      async (at, bytes) => {
        try {
          const firmware = parseElf(changed(at, ...bytes));
          expect(loadFirmware(await openMachine(), firmware, 0).stackTop).toBeGreaterThan(0);
        } catch (error) {
          expect(error).toBeInstanceOf(UserError);
        }
      },
    );
    await fc.assert(loadsOrIsRefused, { seed: 1, numRuns: 300 });
  });
});
