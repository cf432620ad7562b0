import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assemble } from '../testing/gcc.ts';
import { compileProgram } from '../testing/programs.ts';
import { readSequences } from './dwarf.ts';
import { openElf, parseElf, readHeader } from './elf.ts';
import { LineTable } from './lines.ts';
import { readSections } from './sections.ts';
import { functionAddress, symbolSpan } from './symbols.ts';
import { build, COMPILERS, runAmong } from './testing/build.ts';

const byClang = readFileSync('build/aes/m4.elf');

/** Every row but those that end a sequence, as "file line address". */
function rowsByObjdump(file) {
  const text = runAmong({ elf: file }, ['arm-none-eabi-objdump', '--dwarf=decodedline', '--wide', 'elf']);
  const rows = text.matchAll(/^(\S+) +(\d+) +(0x[\da-f]+|0)\b/gm);
  return Array.from(rows, ([, name, line, address]) => `${basename(name)} ${line} ${Number(address)}`);
}

describe('the line table', () => {
  // GCC leaves the table to the assembler unless told, and the two write it differently.
  const builds = [3, 4, 5].flatMap((version) => [
    [`-gdwarf-${version}`, '-O2'],
    [`-gdwarf-${version}`, '-O0', '-gno-as-loc-support'],
  ]);
  it.each([
    ['clang', () => byClang],
    ...builds.map((flags) => [`GCC ${flags.join(' ')}`, () => compileProgram('aes', flags)]),
  ])('of %s has the rows that objdump finds', (_, make) => {
    const file = make();
    const rows = readSequences(parseElf(file).debug).flatMap((sequence) => sequence.rows.slice(0, -1));
    expect(rows.length).toBeGreaterThan(200);
    expect(rows.map(({ file, line, address }) => `${basename(file)} ${line} ${address}`)).toEqual(
      rowsByObjdump(file),
    );
  });

  it.each([
    ['clang', () => byClang],
    ['GCC', () => compileProgram('aes', ['-gdwarf-4', '-O1'])],
  ])('of %s leads from a function to its text, and back', (_, make) => {
    const firmware = parseElf(make());
    const table = new LineTable(firmware);
    const address = functionAddress(firmware, 'mix_columns');
    const { file, line } = table.lineAt(address);
    expect(
      readFileSync(file, 'utf8')
        .split('\n')
        .slice(line - 2, line)
        .join(),
    ).toContain('mix_columns(');
    expect(table.addressesOf({ file, line })[0].from).toBe(address);
    expect(table.linesWithCode().get(file)).toContain(line);
    expect(table.lineAt(0x2000_0000)).toBeUndefined();
  });

  it('leaves out code that the linker discarded', () => {
    const flags = ['-g', '-O1', '-ffunction-sections', '-Wl,--gc-sections,-u,run'];
    const firmware = parseElf(compileProgram('aes', flags));
    expect(readSequences(firmware.debug).some(({ rows }) => rows[0].address === 0)).toBe(true);
    expect(new LineTable(firmware).lineAt(2)).toBeUndefined();
  });

  it('is empty without -g', () => {
    expect(new LineTable(parseElf(assemble('bx lr'))).linesWithCode().size).toBe(0);
  });

  it('gives only whole, forward stretches however it is damaged', () => {
    const firmware = parseElf(byClang);
    const { length } = firmware.debug.lines;
    const edit = fc.tuple(fc.oneof(fc.nat(150), fc.nat(length)), fc.oneof(fc.nat(255), fc.constant(255)));
    const check = (edits, cut) => {
      const lines = Uint8Array.from(firmware.debug.lines.subarray(0, length - cut));
      for (const [offset, byte] of edits) lines[offset] = byte;
      const table = new LineTable({ ...firmware, debug: { ...firmware.debug, lines } });
      return [...table.linesWithCode()].every(([file, [line]]) =>
        table.addressesOf({ file, line }).every(({ from, to }) => line > 0 && from < to),
      );
    };
    fc.assert(fc.property(fc.array(edit, { maxLength: 30 }), fc.nat(length), check), {
      seed: 1,
      numRuns: 2000,
    });
  });
});

describe.each(COMPILERS)('the lines of %s', (compiler) => {
  /** `twin` has the size of `first`, and `large` would cover all that is kept. */
  const SOURCE = `volatile int port;
    void twin(int x) {
      port = x + 2;
    }
    void large(int x) {
      ${'port = x * port;\n'.repeat(20)}
    }
    void first(int x) {
      port = x + 1;
    }
    void second(int x) {
      port = x;
      port = 5;
    }`;
  const COLLECTED = '-ffunction-sections -Wl,--gc-sections,-u,first,-u,second';

  function linesIn(firmware) {
    const table = new LineTable(firmware);
    return addressesIn(firmware).map((address) => table.lineAt(address)?.line);
  }
  function addressesIn(firmware) {
    return ['first', 'second'].flatMap((name) => {
      const { address, size } = symbolSpan(firmware, name);
      return Array.from({ length: size / 2 }, (_, index) => address + 2 * index);
    });
  }

  // addr2line is itself misled at address 0, so it reads the same code where nothing overlaps it.
  const plain = build(SOURCE, `-g ${COLLECTED}`, { compiler });
  const command = [
    'arm-none-eabi-addr2line',
    '-e',
    'elf',
    ...addressesIn(parseElf(plain)).map((each) => each.toString(16)),
  ];
  const expected = Array.from(runAmong({ elf: plain }, command).matchAll(/:(\d+)/g), ([, line]) =>
    Number(line),
  );

  const tombstones = compiler === 'clang' ? ['-g -Wl,-z,dead-reloc-in-nonalloc=.debug_*=0xffffffff'] : [];
  it.each(['-gdwarf-4', '-gdwarf-5', ...tombstones])(
    'are right at address 0, among discarded code, with %s',
    (flags) => {
      const firmware = parseElf(build(SOURCE, `${flags} ${COLLECTED}`, { compiler, address: '0' }));
      expect(functionAddress(firmware, 'first')).toBe(0);
      expect(linesIn(firmware)).toEqual(expected);
      expect(
        Math.min(...[...new LineTable(firmware).linesWithCode().values()].flat()),
      ).toBeGreaterThanOrEqual(Math.min(...expected) - 1);
    },
  );

  // For a bare-metal target, clang does not pass -gz on to the linker.
  const compressions = compiler === 'gcc' ? ['-gz', '-gz=zlib-gnu'] : ['-Wl,--compress-debug-sections=zlib'];
  it.each(compressions)('are right with %s', async (flag) => {
    const file = build(SOURCE, `-g ${flag} ${COLLECTED}`, { compiler });
    expect(parseElf(file).debug.lines).toHaveLength(0);
    expect(linesIn(await openElf(file))).toEqual(expected);
  });
});

it.each([
  ['another method', 0, 2, /not compressed with zlib/],
  ['a size past the limit', 4, 2 ** 31, /more than the limit of 64 MiB/],
  ['too small a size', 4, 10, /is damaged/],
  ['too large a size', 4, 100_000, /is damaged/],
  ['a damaged stream', 16, 0, /is damaged/],
])('compressed debug information with %s is left out, with a note', async (_, offset, value, message) => {
  const file = compileProgram('multiply', ['-g', '-gz']);
  const { bytes } = readSections(file, readHeader(file)).find(({ name }) => name === '.debug_info');
  new DataView(file.buffer).setUint32(bytes.byteOffset + offset, value, true);
  const firmware = await openElf(file);
  expect(firmware.notes).toEqual([expect.stringMatching(message)]);
  expect(new LineTable(firmware).linesWithCode().size).toBe(0);
});
