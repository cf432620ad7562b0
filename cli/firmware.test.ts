// The user's own firmware, built by GCC with start-up code and a linker script.
import { execFileSync, spawnSync } from 'node:child_process';
import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build as buildSource } from '../emulator/firmware/testing/build.ts';
import { assemble } from '../emulator/testing/gcc.ts';
import { COMMAND, expectMistake, workspace } from './testing/command.ts';

const KEY = '8f1e2d3c4b5a69788796a5b4c3d2e1f0';
const INPUT = '00112233445566778899aabbccddeeff';
const OUTPUT = createCipheriv('aes-128-ecb', Buffer.from(KEY, 'hex'), null).update(INPUT, 'hex', 'hex');
const CALLS = `--call set_key(hex:${KEY}) --call encrypt(input:16)`;
const { cwd, leaklab, json, write } = workspace();
const textOf = (name) => readFileSync(join(cwd, name), 'utf8');

function build(name, flags) {
  const sources = [
    'cli/testing/ordinary-aes.c',
    'examples/firmware/startup.c',
    '-T',
    'examples/firmware/board.ld',
  ];
  execFileSync('arm-none-eabi-gcc', [
    '-mthumb',
    ...flags.split(' '),
    '-g',
    '-ffreestanding',
    '-nostdlib',
    ...sources,
    '-lgcc',
    '-o',
    join(cwd, name),
  ]);
}

describe('an ordinary AES', () => {
  it.each([
    ['-O0', 'm4'],
    ['-O2', 'm3'],
    ['-Os', 'm0'],
  ])('at %s on the %s is broken by cpa, with no window given', { tags: 'long' }, (level, cpu) => {
    build('aes.elf', `${level} -mcpu=cortex-${cpu}`);
    expect(json(`attack cpa aes.elf --cpu ${cpu} ${CALLS} --traces 300`)).toMatchObject({
      key: KEY,
      confirmed: true,
    });
  });

  it('runs with the floating-point unit, and as Intel HEX or a raw binary once its start-up code has', () => {
    build('aes.elf', '-O2 -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16');
    expect(json('run aes.elf --call scaled(10)').return).toBe(25);
    expect(json(`attack cpa aes.elf ${CALLS} --window 0:500`)).toMatchObject({ key: KEY, confirmed: true });
    const listing = execFileSync('arm-none-eabi-nm', ['aes.elf'], { cwd, encoding: 'utf8' });
    const symbols = [...listing.matchAll(/(\w+) T (main|set_key|encrypt)$/gm)].map(
      ([, address, name]) => `--symbol ${name}=0x${address}`,
    );
    for (const [format, more] of [
      ['ihex', ''],
      ['binary', ' --base 0x08000000'],
    ]) {
      execFileSync('arm-none-eabi-objcopy', ['-O', format, 'aes.elf', 'image'], { cwd });
      expect(
        json(`run image${more} ${symbols.join(' ')} --stub main=end --call reset() ${CALLS} --input ${INPUT}`)
          .output,
      ).toBe(OUTPUT);
    }
    expectMistake(
      leaklab('run image --call f()'),
      /If it is a raw binary, say where it is loaded with --base/,
    );
  });
});

describe('run', () => {
  const SOURCE = 'unsigned long long square(unsigned x) { return (unsigned long long)x * x; }';

  it('takes the core from the file unless it is told one, and prints it', () => {
    write('m3.elf', buildSource(SOURCE, '-mcpu=cortex-m3'));
    expect(leaklab('run m3.elf --call square(3)').stdout).toMatch(/^core +Cortex-M3$/m);
    expect(json('run m3.elf --call square(3) --cpu m4').cpu).toBe('m4');
    write('m33.elf', buildSource(SOURCE, '-mcpu=cortex-m33'));
    expect(leaklab('run m33.elf --call square(3)').stderr).toMatch(
      /Armv8-M Mainline, and runs as on a Cortex-M4/,
    );
  });

  it('shows all of a 64-bit result', () => {
    write('wide.elf', buildSource(SOURCE, '-g'));
    expect(json('run wide.elf --call square(0xffffffff)')).toMatchObject({
      return: 1,
      return64: '18446744065119617025',
    });
    expect(leaklab('run wide.elf --call square(0x10000)').stdout).toMatch(
      /^return +4294967296 \(0x0000000100000000\)$/m,
    );
  });
});

describe('a sweep of a function that fills a buffer and returns a status', () => {
  const SOURCE = `__attribute__((naked)) int refuse(char *out) {
    __asm__("movs r1, #7; strb r1, [r0]; movs r0, #0; subs r0, #1; bx lr");
  }`;

  it('lists the skip that changes only the status, with what it returned', () => {
    write('status.elf', buildSource(SOURCE, '-g'));
    const { stdout } = leaklab('sweep status.elf --call refuse(out:1)');
    expect(stdout).toMatch(/clean output is 07, and the call returns -1\./);
    expect(stdout).toMatch(/^skip@i:3 +refuse +07 +0\nskip@i:0 +refuse +00 +-1$/m);
    expect(stdout).not.toContain('-g');
    const result = json('sweep status.elf --call refuse(out:1)');
    expect(result.return).toBe(0xffff_ffff);
    expect(result.results[3]).toMatchObject({ outcome: 'missed', output: '07', return: 0 });
  });

  it('says that it takes r0 for the status, without -g', () => {
    write('bare.elf', buildSource(SOURCE));
    expect(leaklab('sweep bare.elf --call refuse(out:1)').stdout).toMatch(/change only r0.*build it with -g/);
  });
});

describe('the worked example', () => {
  const make = (...settings) =>
    spawnSync(
      'make',
      ['-s', '-C', 'examples/firmware', 'report', `OUT=${cwd}`, `LEAKLAB=node ${COMMAND}`, ...settings],
      { encoding: 'utf8' },
    );

  it('fails the build at its first draft, and quotes the line', () => {
    const { status, stdout } = make();
    expect([status, stdout]).toEqual([
      2,
      expect.stringMatching(/branch .*draft\.c:\d+ .* if \(typed\[i\] != expected\)/),
    ]);
    expect(stdout).toMatch(/a random input \(0\), the first byte right \(2\)/);
    expect(textOf('report.html')).toMatch(/constant-time check: <span class="failed">/);
  });

  it('passes at its last', () => {
    const { status, stdout } = make('VERSION=hardened');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/none got a wrong input accepted/)]);
  });
});

describe('a report', () => {
  it('names the term that leaks, on the instruction that has it', () => {
    // Both shares are masked, and only their meeting in r4 is not.
    write(
      'meet.elf',
      assemble(
        'ldr r3, [r1]; ldr r2, [r0]; eors r2, r3; function core; mov r4, r3; mov r4, r2; movs r0, #0; bx lr',
      ),
    );
    const { tvla } = json(
      'report meet.elf --call main(input:4,random:4) --window core --model bench --input 00000000 --only tvla',
    );
    expect(tvla.lines.find(({ instruction }) => instruction === 'mov r4, r2').terms).toEqual([
      'distance',
      'operandBus',
    ]);
    expect(tvla.lines.find(({ instruction }) => instruction === 'movs r0, #0').terms).toEqual([]);
  });

  it('keeps names as text, holds no key, and lists the faults that meet the goal', () => {
    const check = 'ldr r2, [r0]; ldr r3, [r1]; movs r0, #0; cmp r2, r3; bne 1f; movs r0, #1; 1: bx lr';
    write('<img src=x>.elf', assemble(`nop; .thumb_func; "<script>": ${check}`));
    const run = (out) =>
      leaklab(
        'report',
        '<img src=x>.elf',
        '--call',
        'main(hex:deadbeef, input:4)',
        '--goal',
        'return=1',
        '--traces',
        '200',
        '--fail-on-leak',
        '--out',
        out,
      );
    expect([run('r.html').status, run('r.json').status]).toEqual([1, 1]);
    expect(textOf('r.html')).toContain('&#60;script&#62;');
    expect(textOf('r.html') + textOf('r.json').replace(/<script>|<img/g, '')).not.toMatch(
      /<script|<img|deadbeef/,
    );
    const { version, passed, cpu, sweep } = JSON.parse(textOf('r.json'));
    expect([version, passed, cpu]).toEqual([1, false, 'm4']);
    expect(sweep.breaches.filter(({ input }) => input === 'a random input')).toMatchObject([
      { faults: ['skip@i:4'] },
      { faults: ['skip@i:5'], function: '<script>' },
    ]);
  });

  it.each([
    ['sweep pin/early-exit --goal open', /"open" is not a goal/],
    ['sweep pin/early-exit --goal output=00', /meets the goal output=00 without any fault/],
    ['report aes/plain --source nowhere', /Cannot read nowhere/],
  ])('%s is explained', (line, message) => {
    expectMistake(leaklab(line), message);
  });
});

it('the library’s example captures, aligns and attacks, and Python’s reads what it saved', () => {
  const printed = execFileSync(process.execPath, ['examples/attack.js', join(cwd, 'aligned.npz')], {
    encoding: 'utf8',
  });
  const { key, confirmed } = json('attack cpa aligned.npz');
  expect([printed, confirmed]).toEqual([
    expect.stringMatching(new RegExp(`does not give the device’s output.*Aligned: ${key}`, 's')),
    true,
  ]);
  expect(
    execFileSync(process.env.LEAKLAB_PYTHON, ['examples/read.py', join(cwd, 'aligned.npz')], {
      encoding: 'utf8',
    }),
  ).toMatch(/^300 traces of/);
});

it('the library’s types stand on their own', () => {
  const typesOf = (name) => readFileSync(`dist/node/${name}.d.ts`, 'utf8');
  const importsOf = (name) => new Set(typesOf(name).match(/(?<=\b(from |import\()['"])[^'"]+/g));
  expect(typesOf('library')).toContain('export declare function openLab');
  expect([...importsOf('library')]).toEqual(['./scripting.js']);
  expect([...importsOf('scripting')]).toEqual([]);
});
