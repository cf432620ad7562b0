import { expect, it } from 'vitest';
import { build } from '../../../emulator/firmware/testing/build.ts';
import { lastOf } from '../../core/pace.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { withJob } from '../../workers/pool.ts';
import { sweep } from './sweep.ts';

/** It writes its buffer, and then one instruction each sets r0, r1 and s0. */
const checkOf = (type) => `
  __attribute__((naked)) ${type} check(char *out) {
    __asm__("movs r1, #7; strb r1, [r0]; movs r0, #0; movs r1, #0; vmov.f32 s0, #1.0; bx lr");
  }`;

async function triesOf(type, flags, goal) {
  const file = build(checkOf(type), `-mfpu=fpv4-sp-d16 -mfloat-abi=hard ${flags}`);
  const experiment = onFirmware(file, ['check(out:1)']);
  const { tries } = await withJob(1, (job) => lastOf(sweep(job, experiment, { kind: 'skip', goal })));
  return tries.slice(2, 5);
}

it.each([
  ['void', '-g', ['harmless', 'harmless', 'harmless']],
  ['int', '-g', ['missed', 'harmless', 'harmless']],
  ['long long', '-g', ['missed', 'missed', 'harmless']],
  ['float', '-g', ['harmless', 'harmless', 'missed']],
  ['int', '-g0', ['missed', 'harmless', 'harmless']],
])(
  'a function that returns %s, built with %s, is missed where its result changes',
  async (type, flags, outcomes) => {
    expect((await triesOf(type, flags)).map(({ outcome }) => outcome)).toEqual(outcomes);
  },
);

it.each([
  ['long long', 'return!=0', [true, true, false]],
  ['long long', 'return=0x700000000', [false, true, false]],
  ['int', 'return!=0', [true, false, false]],
])('all of a %s counts towards the goal %s', async (type, goal, breaches) => {
  expect((await triesOf(type, '-g', goal)).map(({ isBreach }) => isBreach)).toEqual(breaches);
});
