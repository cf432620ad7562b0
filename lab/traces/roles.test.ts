import { describe, expect, it } from 'vitest';
import { openSet, sourceOf } from '../testing/arrays.ts';
import { npyHeader } from './formats/npy.ts';
import { meaningOfName } from './tables/names.ts';
import { ROLES } from './tables/table.ts';

function npy(name, shape) {
  const bytes = Buffer.from(
    Array.from({ length: shape.reduce((a, b) => a * b) }, (_, at) => (at * at + 1) % 251),
  );
  return sourceOf(name, Buffer.concat([npyHeader('|u1', shape), bytes]));
}
const open = (names, choices, shapes = {}) =>
  openSet(
    names.split(' ').map((name) => npy(`${name}.npy`, shapes[name] ?? [10, 16])),
    choices,
  );

async function rolesOf(names, choices, shapes) {
  const { roles } = await open(names, choices, shapes);
  return Object.fromEntries(
    ROLES.flatMap((role) => (roles[role] ? [[role, roles[role].name.replace('.npy', '')]] : [])),
  );
}

it.each(
  Object.entries({
    traces: [
      'attack_traces_AES_HD.npy',
      'PowerTraces2.mat',
      'traces_fixed_key.npy',
      'traces_key1.npy',
      'traces_random_plaintext.npy',
      'run/waves/17',
      '19.30.28_0traces.npy',
    ],
    inputs: [
      'plaintexts_500_traces.npy',
      'trace_inputs.csv',
      'AESPlaintextBytes',
      'pt_run2.txt',
      'textin_array.npy',
      'plaintexts_key0.npy',
    ],
    outputs: ['attack_ciphertext_AES_HD.npy', 'ct1.txt', 'out.npy', 'ciphertexts_for_traces.npy'],
    groups: ['TVLA:SET_INDEX', 'TVLA_SET_INDEX', 'groups.csv'],
    keys: ['knownkey.npy', 'trace_keys.npy', 'key_2.npy'],
    other: ['trace_ids', 'attack_labels.npy', 'sample_rate'],
  }).flatMap(([meaning, names]) => names.map((name) => [name, meaning])),
)('%s is the %s', (name, meaning) => {
  expect(meaningOfName(name)).toBe(meaning);
});

it.each(['keysight_3.csv', 'group3.npy', 'capture_5000pts.npy', 'project.npy', 'traces/data.npy'])(
  '%s says nothing',
  (name) => {
    expect(meaningOfName(name)).toBeUndefined();
  },
);

describe('a table whose name says what it is', () => {
  it('has that role in any order of the files', async () => {
    for (const names of ['a_ciphertext_HD a_traces_HD', 'a_traces_HD a_ciphertext_HD'])
      expect(await rolesOf(names)).toEqual({ traces: 'a_traces_HD', outputs: 'a_ciphertext_HD' });
    expect(await rolesOf('ct_a scope pt_a')).toEqual({ traces: 'scope', inputs: 'pt_a', outputs: 'ct_a' });
  });

  it.each(['plaintexts', 'output plaintexts', 'labels keys'])(
    'is never the traces, among %s',
    async (names) => {
      await expect(open(names)).rejects.toMatchObject({
        about: 'traces',
        message: expect.stringMatching(/No table here is the traces/),
      });
    },
  );

  it('has another if the user says so', async () => {
    expect(await rolesOf('output plaintexts', { traces: 'output.npy' })).toEqual({
      traces: 'output',
      inputs: 'plaintexts',
    });
  });
});

it('files without such names go by their order, which is said', async () => {
  expect((await open('a b c')).notes).toEqual([
    'As no name says otherwise, a.npy is taken for the traces, and b.npy for the inputs, and c.npy for the outputs.',
  ]);
});

describe('a file that is given', () => {
  it.each([
    ['a b c d', /d.npy was given, but nothing in it is used/],
    [
      'traces_a traces_b plaintexts',
      /which table holds the traces. Choose one of traces_a.npy .*, traces_b.npy/,
    ],
    ['traces plaintexts_a plaintexts_b', /which table holds the inputs/],
    ['traces plaintexts more_plaintexts_b', /more_plaintexts_b.npy was given, but nothing in it is used/],
    ['traces plaintexts keys', /keys.npy was given, but nothing in it is used/],
  ])('and not used is asked about, among %s', async (names, message) => {
    await expect(open(names, {}, { keys: [7, 16] })).rejects.toThrow(message);
  });

  it('may be passed over by the user, and is then listed', async () => {
    for (const [names, choices] of [
      ['traces_a traces_b', { traces: 'traces_a.npy' }],
      ['a b traces_b', { traces: 'a.npy', inputs: 'b.npy' }],
    ])
      expect((await open(names, choices)).unused.map(({ name }) => name)).toEqual(['traces_b.npy']);
    expect(await rolesOf('a b c', { outputs: 'none' })).toEqual({ traces: 'a', inputs: 'b' });
  });

  it('with one key has the key of every trace', async () => {
    const { keys } = (await open('traces plaintexts key', {}, { key: [16] })).roles;
    expect([keys.count, keys.width]).toEqual([10, 16]);
    expect((await keys.read({ from: 8, to: 10 })).subarray(16, 19)).toEqual(Int16Array.of(1, 2, 5));
  });
});

it.each([[[10]], [[10, 1]], [[1, 10]], [[1, 10, 1]]])(
  'inputs of one byte may have the shape %j',
  async (inputs) => {
    expect((await open('traces inputs', {}, { inputs })).roles.inputs).toMatchObject({ count: 10, width: 1 });
  },
);
