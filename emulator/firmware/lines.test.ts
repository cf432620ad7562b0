import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assemble } from '../testing/gcc.ts';
import { compileProgram } from '../testing/programs.ts';
import { readSequences } from './dwarf.ts';
import { parseElf } from './elf.ts';
import { LineTable } from './lines.ts';
import { functionAddress } from './symbols.ts';

const byClang = readFileSync('build/aes/m4.elf');

/** Every row but those that end a sequence, as "file line address". */
function rowsByObjdump(file) {
  const folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
  try {
    writeFileSync(join(folder, 'firmware.elf'), file);
    const args = ['--dwarf=decodedline', '--wide', 'firmware.elf'];
    const text = execFileSync('arm-none-eabi-objdump', args, { cwd: folder, encoding: 'utf8' });
    const rows = text.matchAll(/^(\S+) +(\d+) +(0x[\da-f]+|0)\b/gm);
    return Array.from(rows, ([, name, line, address]) => `${basename(name)} ${line} ${Number(address)}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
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
  ])('of %s has the rows that objdump finds', (_, build) => {
    const file = build();
    const rows = readSequences(parseElf(file).debug).flatMap((sequence) => sequence.slice(0, -1));
    expect(rows.length).toBeGreaterThan(200);
    expect(rows.map(({ file, line, address }) => `${basename(file)} ${line} ${address}`)).toEqual(
      rowsByObjdump(file),
    );
  });

  it.each([
    ['clang', () => byClang],
    ['GCC', () => compileProgram('aes', ['-gdwarf-4', '-O1'])],
  ])('of %s leads from a function to its text, and back', (_, build) => {
    const firmware = parseElf(build());
    const [table, address] = [new LineTable(firmware), functionAddress(firmware, 'mix_columns')];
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
    expect(readSequences(firmware.debug).some(([{ address }]) => address === 0)).toBe(true);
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
