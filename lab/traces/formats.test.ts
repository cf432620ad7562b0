// Every format, written by the tools that it belongs to, and read back by them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openSource, saveFile } from '../../cli/support/disk.ts';
import { TEST_DATA, workspace } from '../../cli/testing/command.ts';
import { toHex } from '../../common/hex.ts';
import { experimentOn, findAttack } from '../catalogue.ts';
import { tvla } from '../evaluation/tvla/tvla.ts';
import { openSubject } from '../running/subjects.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { openSet, rowsOf } from '../testing/arrays.ts';
import { lastStep } from '../testing/scenarios.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { trueKey } from '../victim/draws.ts';
import { Pool } from '../workers/pool.ts';
import { openContents } from './contents.ts';
import { describeExperiment } from '../running/description.ts';
import { exportFormatOf, exportTraces } from './export/export.ts';
import { profilingSetIn, targetOver } from './file-target.ts';
import { prepared } from './prepare/prepare.ts';

const KEY = '8f1e2d3c4b5a69788796a5b4c3d2e1f0';
const { cwd, numpy } = workspace();
const pool = new Pool(1);
const job = pool.startJob();
afterAll(() => pool.close());

const sourcesOf = (names, folder = cwd) => names.split(' ').map((name) => openSource(join(folder, name)));
const open = async (names, choices, folder) =>
  (await openSubject(job, { set: await openSet(sourcesOf(names, folder), choices, job), settings: {} }))
    .target;
const save = (target, name, meta = {}) =>
  saveFile(join(cwd, name), (draft) => exportTraces(target, meta, exportFormatOf(name), draft));
const capture = (settings, part = 'start') =>
  openDeviceTarget(job, experimentOn({ key: KEY, ...settings }, part));

async function keyFrom(target, attack = 'cpa') {
  const { key, confirmed } = await lastStep(attack, target, job);
  return [toHex(key), confirmed];
}

let original;
beforeAll(async () => {
  const target = await capture({ device: 'aes/plain', noise: 0, traces: 60, window: 'sub_bytes' });
  original = await rowsOf(target);
  await save(target, 'set.npz');
  numpy(readFileSync('lab/traces/testing/write.py', 'utf8'));
});

describe('the same set', () => {
  const types = ['u1', 'i1', 'i2', 'u2', 'i4', 'u4', 'i8', 'u8', 'f2', 'f4', 'f8'];
  it.each([
    ...types.flatMap((type) => [`little-${type}.npz`, `big-${type}.npy i.npy o.npy`, `${type}.h5`]),
    ...['BYTE', 'SHORT', 'INT', 'FLOAT'].map((coding) => `${coding}.trs`),
    ...[
      'long-double.npz',
      'unnamed.npz',
      'columns.npy i.npy o.npy',
      'padded.npy i.npy o.npy',
      'legacy.trs',
      'odd-tags.trs',
    ],
    ...[
      'set.ets',
      'ascad.h5',
      'mixed-records.h5',
      'big-records.h5',
      'project.cwp',
      'project.zip',
      'big-f4.npy ciphertexts.npy plaintexts.npy',
    ],
  ])('has the same values as %s', async (names) => {
    expect(await rowsOf(await open(names))).toEqual(original);
  });

  it.each([
    'little-f2.npz',
    'big-u8.npy i.npy o.npy',
    'FLOAT.trs',
    'ascad.h5',
    'project.zip',
    'rows.csv i.npy o.npy',
  ])('gives its key as %s', async (names) => {
    expect(await keyFrom(await open(names))).toEqual([KEY, true]);
  });

  it('under other names needs to be told what is what', async () => {
    await expect(open('other.h5')).rejects.toThrow(
      /not clear which table.* run\/a \(60 × \d+\), run\/b \(60 × 32\)/,
    );
    expect(
      await rowsOf(await open('other.h5', { traces: 'run/a', inputs: 'run/b[:16]', outputs: 'run/b[16:]' })),
    ).toEqual(original);
  });

  it('in ASCAD’s layout teaches a template its profiling set', async () => {
    const profile = await profilingSetIn(await openContents(sourcesOf('ascad.h5'), job));
    const own = await targetOver(profile, { profile }).secondDevice.open({
      key: new Uint8Array(16),
      traces: 60,
    });
    const { inputs } = await rowsOf(own);
    expect(inputs).toEqual(
      original.inputs.map((row) => row.map((byte, at) => byte ^ Buffer.from(KEY, 'hex')[at])).reverse(),
    );
  });
});

it('template learns from one file, and breaks another that has another key', { tags: 'long' }, async () => {
  const otherKey = '00'.repeat(15) + '2a';
  await save(await capture({ device: 'aes/plain', traces: 100 }), 'victim.trs');
  await save(await capture({ device: 'aes/plain', traces: 3000, key: otherKey, seed: 2 }), 'own.npz');
  const profile = { ...(await openSet(sourcesOf('own.npz'))), key: otherKey };
  expect(await keyFrom(targetOver(await openSet(sourcesOf('victim.trs')), { profile }), 'template')).toEqual([
    KEY,
    true,
  ]);
});

it.each([
  ['spa', 'p256/double-and-add', 1],
  ['swap', 'x448/ladder', 1],
  ['pairing-cpa', 'mac/plain', 60],
])('%s takes a file without meta for one of %s', { tags: 'long' }, async (name, device, traces) => {
  const experiment = experimentOn({ device, traces }, 'start');
  const target = await openDeviceTarget(job, experiment);
  await save(target, `bare-${name}.trs`);
  const set = await openSet(sourcesOf(`bare-${name}.trs`));
  const { target: bare } = await openSubject(job, { set, settings: {} }, findAttack(name));
  expect(await keyFrom(bare, name)).toEqual([toHex(trueKey(experiment)), true]);
});

describe('an export', () => {
  it('opens in NumPy and in trsfile with the same values, and in LeakLab again', async () => {
    const experiment = experimentOn({ device: 'aes/plain', inputs: 'fixed-vs-random', traces: 40 }, 'start');
    const raw = await openDeviceTarget(job, experiment);
    const benches = { whole: raw, float: await prepared(job, raw, ['lowpass:4']) };
    for (const [name, target] of Object.entries(benches))
      for (const format of ['npz', 'trs', 'csv'])
        await save(target, `${name}.${format}`, describeExperiment(experiment, 64, false));
    const read = numpy(readFileSync('lab/traces/testing/read.py', 'utf8'));
    for (const [name, target] of Object.entries(benches)) {
      const rows = await rowsOf(target);
      for (const format of ['npz', 'trs', 'csv']) {
        expect(read[`${name}.${format}`], `${name}.${format}`).toEqual(rows);
        expect(await rowsOf(await open(`${name}.${format}`))).toEqual(rows);
      }
    }
    expect((await open('whole.trs')).label.device.name).toBe('aes/plain');
  });

  it('of doubles to .trs says what it rounded, and keeps large whole numbers', async () => {
    numpy(
      "np.save('thirds.npy', np.array([[1 / 3, 0.5]])); np.save('wide.npy', np.array([[2**30 + 1, -5]], 'i4'))",
    );
    expect((await save(await open('thirds.npy'), 'a.trs')).warning).toMatch(/1 samples were rounded/);
    expect((await save(await open('wide.npy'), 'a.trs')).warning).toBeNull();
    expect((await rowsOf(await open('a.trs'))).samples).toEqual([[2 ** 30 + 1, -5]]);
  });

  it('without its groups is still tested, by the input that repeats', async () => {
    const target = await capture({ device: 'aes/plain', inputs: 'fixed-vs-random', traces: 300 });
    await save({ ...target, hasGroups: false }, 'ungrouped.npz');
    const [found, wanted] = [await open('ungrouped.npz'), target].map((each) =>
      tvla(each, statisticsOn(job), 1),
    );
    expect((await found).t).toEqual((await wanted).t);
  });
});

it.each([
  ['cut.trs', /cut.trs is cut short: 60 traces of/],
  ['lying.trs', /lying.trs is cut short: 4,294,967,295 traces/],
  ['headless.trs', /its header has no end/],
  ['cut.h5', /cut.h5 is damaged or cut short \(truncated file/],
  ['cut.zip', /cut.zip is damaged or cut short/],
  ['lost.cwp', /needs lost_data\/traces\/a.cfg, which is not there/],
  ['book.xlsx', /is a spreadsheet. Save it as CSV/],
  ['pickle.npy', /is a Python pickle/],
  ['page.trs', /is a web page or XML/],
  ['huge.npy', /larger than the limit of 16 GiB/],
  ['many.npy i.npy', /has 60 rows, but there are 10,000,001 traces/],
  ['many.npy', /at most 10,000,000 traces/],
  ['words.csv', /has no columns of numbers/],
])('%s is refused, with its cause', async (names, message) => {
  await expect(open(names)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringMatching(message),
  });
});

describe.skipIf(!TEST_DATA)('public data', () => {
  const PUBLISHED = '2b7e151628aed2a6abf7158809cf4f3c';
  const openPublic = (name) => open(name, {}, TEST_DATA);

  it('a ChipWhisperer project gives its key', async () => {
    expect(await keyFrom(await openPublic('chipwhisperer/Tutorial_B5.cwp'))).toEqual([PUBLISHED, true]);
  });

  it('the jittered one gives no byte of it raw, and all once aligned', async () => {
    const raw = await openPublic('chipwhisperer/jittertime.cwp');
    const [found] = await keyFrom(raw);
    expect(found.match(/../g).filter((byte, at) => byte === PUBLISHED.match(/../g)[at])).toEqual([]);
    expect(await keyFrom(await prepared(job, raw, ['align:700:1500']))).toEqual([PUBLISHED, true]);
  });

  it('the others read as trsfile, h5py and NumPy read them', async () => {
    const arrays = ['python3.npy', 'win64python2.npy', 'py3-arr-savez.npz', 'py3-arr-savez-compressed.npz'];
    const theirs = numpy(`
import h5py, trsfile, warnings
warnings.simplefilter('ignore')
data = ${JSON.stringify(TEST_DATA)}
trs, ets = trsfile.open(data + '/trsfile/90x500xfloat.trs'), h5py.File(data + '/estraces/test.ets')
loaded = [np.load(f'{data}/numpy/{name}') for name in ${JSON.stringify(arrays)}]
show([
  {'samples': [t.samples.tolist() for t in trs], 'inputs': [list(t.parameters['LEGACY_DATA'].value) for t in trs]},
  {'samples': ets['traces'][:].tolist(), 'inputs': ets['metadata/plaintext'][:].tolist(), 'outputs': ets['metadata/ciphertext'][:].tolist()},
  *[{'samples': [a.tolist()] if isinstance(a, np.ndarray) else a['x'].tolist()} for a in loaded],
])`);
    const names = ['trsfile/90x500xfloat.trs', 'estraces/test.ets', ...arrays.map((name) => `numpy/${name}`)];
    for (const [index, name] of names.entries())
      expect(await rowsOf(await openPublic(name)), name).toMatchObject(theirs[index]);
  });

  it.each(['py2-objarr.npz', 'py3-objarr.npz'])('%s is refused as a pickle', async (name) => {
    await expect(openPublic(`numpy/${name}`)).rejects.toThrow(/pickled/);
  });
});
