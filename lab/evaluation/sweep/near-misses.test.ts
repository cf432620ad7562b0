import { expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { MODELS } from '../../../emulator/tracing/models.ts';
import { experimentOn } from '../../catalogue.ts';
import { lastOf } from '../../core/pace.ts';
import { buildWithMarks, evaluator } from '../../testing/evaluating.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { aimAt } from './aim.ts';
import { mapFaults } from './fault-map.ts';

const { inJob, report } = evaluator();
const KEY = '1032547698badcfe';

const file = buildWithMarks(`
  typedef unsigned char byte;
  int by_bytes(const byte *key, const byte *input) {
    for (int i = 0; i < 8; i++) if (input[i] != (byte)(key[i] + 1)) return 0;
    return 1;
  }
  int by_words(const unsigned *key, const unsigned *input) {
    volatile unsigned differences = input[0] ^ key[1];
    differences |= ((volatile unsigned *)input)[1] ^ key[0];
    return differences == 0;
  }
  void encrypt(const byte *key, const byte *input, byte *out) {
    for (int i = 0; i < 8; i++) out[i] = input[i] ^ key[i];
  }`);

const aim = (call) => inJob((job) => aimAt(job, onFirmware(file, call, { key: KEY })));

it.each([
  ['by_bytes', '1133557799bbddff', ['10000000', '11111110', '01111111']],
  ['by_words', '98badcfe10325476', ['11110000', '11111110', '01111111']],
])('the near misses of %s are wrong just where they say', async (name, right, patterns) => {
  const { nearMisses, goal } = await aim(`${name}(key:8, input:8)`);
  const rightBytes = Buffer.from(right, 'hex');
  const found = nearMisses.map(({ input }) =>
    [...input].map((byte, at) => Number(byte === rightBytes[at])).join(''),
  );
  expect(found).toEqual(patterns);
  expect([0, 1].map((value) => goal.isMet({ output: new Uint8Array(), result: [value] }))).toEqual([
    false,
    true,
  ]);
});

it('a cipher is no check, and so its report has no sweep', async () => {
  expect(await aim('encrypt(key:8, input:8, out:8)')).toEqual({ goal: undefined, nearMisses: [] });
  expect(
    (await report(file, 'encrypt(key:8, input:8, out:8)', { models: [MODELS.weight] }, { traces: 50 })).sweep,
  ).toBeUndefined();
});

it('a fault map shows the near miss that gives way, and keeps to an input that is given', async () => {
  const mapOf = (settings) =>
    inJob((job) =>
      lastOf(
        mapFaults(job, onFirmware(file, 'by_bytes(key:8, input:8)', { key: KEY, ...settings }), {
          kind: 'skip',
          goal: 'return=1',
        }),
      ),
    );
  const breachesIn = ({ tries }) => tries.filter(({ isBreach }) => isBreach).length;
  const near = await mapOf({});
  expect(near).toMatchObject({ nearMiss: 'the first byte right', held: ['a random input'], progress: 1 });
  expect(breachesIn(near)).toBeGreaterThan(0);
  const again = await mapOf({ inputs: 'fixed', input: toHex(near.clean.input) });
  expect([again.nearMiss, again.tries]).toEqual([null, near.tries]);
  expect(breachesIn(await mapOf({ inputs: 'fixed', input: '0000000000000000' }))).toBe(0);
});

it('no skip opens the hardened licence check on any near miss', async () => {
  const experiment = experimentOn({ device: 'example/licence', switches: { version: 'hardened' } });
  const { tries, held } = await inJob((job) => lastOf(mapFaults(job, experiment, { kind: 'skip' })));
  expect([held.length, tries.some(({ isBreach }) => isBreach)]).toEqual([3, false]);
});
