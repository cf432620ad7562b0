import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { assemble } from '../emulator/testing/gcc.ts';
import { compileProgram } from '../emulator/testing/programs.ts';
import { COMMAND, expectMistake, workspace } from './testing/command.ts';

const KEY = '2b7e151628aed2a6abf7158809cf4f3c';
const { cwd, leaklab, json, numpy, write } = workspace();

write('aes.elf', compileProgram('aes', ['-Os']));
write(
  'small.elf',
  assemble(
    'strb r1, [r0]; strb r2, [r0]; strb r3, [r0]; movs r0, #0; subs r0, #1; bx lr; function spin; b spin; function fall; ldr r0, [r0]',
  ),
);
write('cut.elf', assemble('bx lr').slice(0, 100));
write('notes.txt', 'hello');

it('list names the devices and attacks', () => {
  const { devices, attacks, lessons } = json('list');
  expect(devices.map(({ name }) => name)).toEqual(expect.arrayContaining(['aes/plain', 'aes/masked']));
  expect(attacks.map(({ name }) => name)).toContain('cpa');
  expect(lessons).toBeInstanceOf(Array);
  expect(leaklab('list').stdout).toMatch(/aes\/masked +AES-128/);
});

it('list gives the range of a switch that takes any number', () => {
  const uniform = json('list').devices.find(({ name }) => name === 'p256/uniform');
  expect(uniform.ranges).toEqual({ verifyEvery: { least: 0, most: 512 } });
  expect(leaklab('list').stdout).toMatch(/--set verifyEvery=1\|0\|.*random, or any number from 0 to 512/);
});

describe('run', () => {
  it('gives the output, and a sample for each cycle of the whole call', () => {
    const result = json(`run aes/masked --key ${KEY} --input 3243f6a8885a308d313198a2e0370734 --out one.npy`);
    expect(result).toMatchObject({ output: '3925841d02dc09fbdc118597196a0b32', alarm: false, crash: null });
    expect(numpy("t = np.load('one.npy'); show([str(t.dtype), t.shape])")).toEqual([
      'float32',
      [result.cycles],
    ]);
  });

  it.each([
    '0x2B7E151628AED2A6ABF7158809CF4F3C',
    KEY.match(/../g).join(' '),
    KEY.match(/../g).join(':'),
    `0x${KEY.match(/../g).join(', 0x')}`,
  ])('reads the key %s', (key) => {
    expect(json('run aes/plain --key', key).output).toBe(json('run aes/plain --key', KEY).output);
  });

  it('writes leaked bits, and returns r0 unsigned', () => {
    const result = json('run small.elf --noise 0 --out bits.npy --call', 'main(out:1, 0, 0x0f, 0xff)');
    expect(result).toMatchObject({ output: 'ff', return: 0xffff_ffff, instructions: 6, cycles: 8 });
    expect(numpy("t = np.load('bits.npy'); show((t[:3] - t[0]).tolist())")).toEqual([0, 4, 8]);
  });

  it('gives the first trace of a capture, in another type but of the same start and length', () => {
    json('run aes/plain --window sub_bytes --out first.npy');
    json('capture aes/plain --window sub_bytes --traces 2 --seed 1 --out two.npz');
    expect(
      numpy(
        "f = np.load('two.npz'); show(bool(np.array_equal(np.load('first.npy') * json.loads(bytes(f['meta']))['scale'], f['traces'][0])))",
      ),
    ).toBe(true);
  });

  it('reports a crash, and exits 0', () => {
    expect(json('run small.elf --call fall(4)')).toMatchObject({
      output: null,
      return: null,
      crash: expect.stringMatching(/\(fall\): it read 0x00000004/),
    });
    expect(json('run small.elf --call fall(4) --call main(out:1)').crash).toMatch(/earlier call of fall/);
  });

  it('ends an endless loop as hung after 2,000,000,000 instructions', () => {
    expect(json('run small.elf --call spin()')).toMatchObject({
      output: null,
      instructions: 2e9,
      crash: expect.stringMatching(/^hung at 0x\w+ \(spin\)/),
    });
  });

  it('keeps only the start of a hung call’s trace', () => {
    expect(json('run small.elf --call spin() --limit 5000000 --out hung.npy')).toMatchObject({
      cycles: 1e7,
      samples: 1e6,
    });
    expect(numpy("show(len(np.load('hung.npy')))")).toBe(1e6);
  });

  it('stops at Ctrl-C during an endless loop, and leaves the old file as it was', async () => {
    write('kept.npy', 'precious');
    const child = spawn(
      process.execPath,
      [
        COMMAND,
        'run',
        'small.elf',
        '--call',
        'spin()',
        '--limit',
        '1e12',
        '--window',
        '0:9',
        '--out',
        'kept.npy',
      ],
      { cwd },
    );
    const drafts = () => readdirSync(cwd).filter((name) => name.startsWith('.leaklab'));
    await vi.waitUntil(() => drafts().length > 0, 60_000);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect([readFileSync(join(cwd, 'kept.npy'), 'utf8'), drafts()]).toEqual(['precious', []]);
  });
});

describe('attack cpa', () => {
  it('stops once it has the key of a device, unless told how many traces to use', () => {
    const result = json(`attack cpa aes/plain --key ${KEY}`);
    expect(result).toMatchObject({ key: KEY, confirmed: true });
    expect(result.traces).toBeLessThanOrEqual(500);
    expect(json('attack cpa aes/plain --traces 777').traces).toBe(777);
  });

  it('does not confirm a key for aes/masked', { tags: 'long' }, () => {
    expect(json('attack cpa aes/masked')).toMatchObject({ confirmed: false, traces: 10_000, message: null });
  });

  it('breaks the user’s own firmware', () => {
    const calls = [
      '--call',
      `aes_expand_key(buf:keys:176, hex:${KEY})`,
      '--call',
      'aes_plain_encrypt(buf:keys:176, input:16, out:16)',
    ];
    expect(json('attack cpa aes.elf --traces 300', ...calls)).toMatchObject({ key: KEY, confirmed: true });
  });
});

describe('tvla', () => {
  it('exits 1 on a leak only if asked', () => {
    expect(json('tvla aes/plain --traces 200')).toMatchObject({ leaks: true, traces: 200 });
    expect(leaklab('tvla aes/plain --traces 200 --fail-on-leak').status).toBe(1);
    expect(leaklab('tvla aes/masked --traces 200 --fail-on-leak').status).toBe(0);
  });

  it('gives the same from a device, from its file and from NumPy', { tags: 'long' }, () => {
    json('capture aes/plain --tvla --traces 300 --seed 4 --out groups.npz');
    const result = json('tvla groups.npz --out t.npy');
    expect(json('tvla aes/plain --traces 300 --seed 4')).toMatchObject(result);
    const [error, greatest, length] = numpy(`
f = np.load('groups.npz'); a, b = (f['traces'][f['groups'] == g].astype(float) for g in (0, 1))
t = (a.mean(0) - b.mean(0)) / np.sqrt(a.var(0, ddof=1) / len(a) + b.var(0, ddof=1) / len(b))
show([abs(t - np.load('t.npy')).max(), abs(t).max(), len(t)])`);
    expect(error).toBeLessThan(1e-9);
    expect(result).toMatchObject({ maxT: expect.closeTo(greatest, 9), samples: length });
  });
});

describe('a mistake exits 2 with its cause', () => {
  it.each([
    ['frobnicate', /no command "frobnicate"/],
    ['run aes/plain --colour', /unknown option '--colour'/],
    ['run', /missing required argument 'device'/],
    ['run aes/plan', /no device or file "aes\/plan". The devices are aes\/plain/],
    ['attack cpx aes/plain', /no attack "cpx"/],
    ['attack cpa aes/plain aes/masked', /one argument too many/],
    ['attack cpa aes/plain --hypothesis height', /hypothesis must be one of weight, distance/],
    ['run aes/plain --key 2b7e', /key must be 16 bytes \(32 hex digits\), but is 2/],
    ['run aes/plain --key 2b7e1', /odd number of hex digits/],
    ['run aes/plain --key secret', /key must be hex digits, but has "s"/],
    ['run aes/plain --input 00', /input must be 16 bytes/],
    ['run aes/plain --cpu m7', /"cpu" must be one of m0, m3, m4, not "m7"/],
    ['run aes/plain --model hw', /"model" must be one of weight, distance, bench/],
    ['run aes/plain --noise -1', /"noise" must be a number from 0 to 1000/],
    ['run aes/plain --noise 0,5', /without a comma/],
    ['run aes/plain --seed 1.5', /"seed" must be a whole number/],
    ['run aes/plain --workers 0', /--workers.*from 1 to 64/],
    ['run aes/plain --set speed=fast', /no switch "speed"/],
    ['run aes/plain --set speed', /name=value/],
    ['run aes/plain --window nowhere', /no function "nowhere"/],
    ['run aes/plain --window 9:3', /must end after it starts/],
    ['run aes/plain --window 1-3', /neither a function's name nor FROM:TO/],
    ['capture aes/plain --window 99999: --out x.npz', /ends after [\d,]+ cycles/],
    ['capture aes/plain --window masked_round --out x.npz', /never calls masked_round/],
    ['capture aes/plain', /required option '--out/],
    ['capture aes/plain --out nowhere/x.npz', /Cannot write nowhere\/x.npz: no such file or directory/],
    ['capture aes/plain --out .', /not a regular file/],
    ['capture aes/plain --out x.npy', /saved as .npz, .trs or .csv, so it cannot be called x.npy/],
    ['capture aes/plain --tvla --traces 1e7 --out x.npz', /limit of 16 GiB/],
    ['attack cpa aes/plain --traces 10000001', /from 1 to 10,000,000/],
    ['tvla aes/plain --order 3', /order must be one of 1, 2/],
    ['run aes/plain --call f()', /--call is for your own firmware/],
    ['run small.elf', /Say which function to run/],
    ['run small.elf --call main() --key 00', /no call has a key:N argument/],
    ['run notes.txt --call main()', /notes.txt is text, not an ELF file/],
    ['run cut.elf --call main()', /ELF file is cut short/],
    ['run . --call main()', /is a folder/],
    ['tvla small.elf --call main()', /needs a call with an input:N/],
    ['attack cpa small.elf --call spin(input:16) --limit 1000', /the device hung at/],
  ])('%s', (line, message) => {
    expectMistake(leaklab(line), message);
  });
});
