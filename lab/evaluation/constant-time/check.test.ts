import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { assemble, compile } from '../../../emulator/testing/gcc.ts';
import { experimentOn } from '../../catalogue.ts';
import { lastOf } from '../../core/pace.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { Pool } from '../../workers/pool.ts';
import { checkConstancy } from './check.ts';

const SOURCE = 'lab/evaluation/constant-time/testing/planted.c';
const lineOf = (mark) =>
  1 +
  readFileSync(SOURCE, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(mark));

const pool = new Pool(1);
afterAll(() => pool.close());
const check = (experiment, only) => lastOf(checkConstancy(pool.startJob(), experiment, { only }));
const checkAssembly = (source, settings) => {
  const file = assemble(source);
  return check(onFirmware(file, ['main(key:4, input:4)'], settings));
};

it.each([
  ['-O0', 'm4'],
  ['-O2', 'm4'],
  ['-Os', 'm0'],
])('at %s on the %s, it names the planted lines and no other, and passes the twin', async (level, cpu) => {
  const file = compile([level, '-g', SOURCE], cpu);
  const [planted, clean] = ['planted', 'clean'].map((name) =>
    onFirmware(file, [`${name}(key:8, input:8, out:8)`], { cpu }),
  );
  const { findings } = await check(planted);
  expect(findings.map(({ kind, line, dependsOn }) => [kind, line, dependsOn])).toEqual([
    ['branch', lineOf('a secret branch'), ['key']],
    ['address', lineOf('a secret look-up'), ['input', 'key']],
  ]);
  expect(await check(clean)).toMatchObject({ constantTime: true, findings: [] });
});

it.each([
  ['a division', 'ldr r0, [r0]; movs r1, #3; udiv r0, r0, r1; bx lr', 'm4', ['time udiv']],
  ['the M3’s long multiplication', 'ldr r0, [r0]; umull r2, r3, r0, r0; bx lr', 'm3', ['time umull']],
  ['the M4’s', 'ldr r0, [r0]; umull r2, r3, r0, r0; bx lr', 'm4', []],
  ['a conditional move', 'ldr r0, [r0]; cmp r0, #0; it lt; movlt r0, #1; bx lr', 'm4', []],
  ['a conditional step by one', 'ldr r0, [r0]; cmp r0, #0; it lt; addlt r2, #1; bx lr', 'm4', []],
  ['a conditional product', 'ldr r0, [r0]; cmp r0, #0; it lt; mullt r2, r3; bx lr', 'm4', ['condition mul']],
  [
    'a conditional sum',
    'ldr r0, [r0]; cmp r0, #0; it lt; addlt r2, r2, r3, lsl #3; bx lr',
    'm4',
    ['condition add'],
  ],
  [
    'what a conditional move leaves',
    'ldr r0, [r0]; movs r2, #0; cmp r0, #9; it eq; moveq r2, #4; ldr r0, [r1, r2]; bx lr',
    'm4',
    ['address ldr'],
  ],
  [
    'a loop from a secret to that secret plus 9',
    'ldr r0, [r0]; add r2, r0, #9; push {r2}; 1: adds r0, #1; ldr r2, [sp]; cmp r0, r2; bne 1b; pop {r2}; bx lr',
    'm4',
    [],
  ],
  [
    'the order of those two, which an overflow changes',
    'ldr r0, [r0]; add r2, r0, #9; cmp r0, r2; blo 1f; nop; 1: bx lr',
    'm4',
    ['branch blo'],
  ],
  ['a conditional return', 'ldr r0, [r0]; cmp r0, #0; it lt; bxlt lr; bx lr', 'm4', ['branch bx']],
  [
    'a comparison with one constant byte',
    'ldrb r1, [r1]; cmp r1, #0xa7; bne 1f; nop; 1: bx lr',
    'm4',
    ['branch bne'],
  ],
  [
    'a loop of secret length before a look-up',
    'ldrb r2, [r0]; 1: subs r2, #1; bpl 1b; ldrb r2, [r1]; ldr r3, =0x20000000; strb r2, [r3, r2]; bx lr',
    'm4',
    ['branch bpl', 'address strb'],
  ],
])('%s', async (_, source, cpu, expected) => {
  const { findings } = await checkAssembly(source, { cpu });
  expect(
    findings.map(({ kind, instruction }) => `${kind} ${/^(?:bx|mul|add)|^\w+/.exec(instruction)}`),
  ).toEqual(expected);
});

it('a window of cycles that cuts the call off is no branch', async () => {
  expect(
    (await checkAssembly('movs r2, #9; 1: ldr r3, [r0]; subs r2, #1; bne 1b; bx lr', { window: '3:20' }))
      .findings,
  ).toEqual([]);
});

it.each([
  ['pin/early-exit', {}, false],
  ['pin/constant-time', {}, true],
  ['pin/hardened', {}, true],
  ['example/licence', { version: 'hardened' }, true],
])('%s %j is constant-time: %s', async (device, switches, constantTime) => {
  for (const cpu of ['m0', 'm4'])
    expect(await check(experimentOn({ device, switches, cpu }))).toMatchObject({ constantTime });
});

it('the X448 ladder with its masked swap is constant-time', async () => {
  const experiment = experimentOn({ device: 'x448/ladder', switches: { maskedSwap: 'true' } });
  expect(await check(experiment)).toMatchObject({ constantTime: true, unread: [] });
});

it('tells the ladder from double-and-add', { tags: 'long' }, async () => {
  expect((await check(experimentOn({ device: 'x25519/ladder' }), 'key')).findings).toEqual([]);
  const { findings } = await check(experimentOn({ device: 'p256/double-and-add' }), 'key');
  expect(findings).toContainEqual(
    expect.objectContaining({ kind: 'branch', file: expect.stringMatching(/double-and-add.c$/) }),
  );
});

it('names the line that decides a conditional return', async () => {
  const { findings } = await check(experimentOn({ device: 'example/licence' }));
  const lines = readFileSync(findings[0].file, 'utf8').split('\n');
  expect([findings[0].kind, lines[findings[0].line - 1]]).toEqual([
    'branch',
    expect.stringContaining('!= expected'),
  ]);
});
