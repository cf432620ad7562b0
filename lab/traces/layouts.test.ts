// The layouts of courses and oscilloscopes, each written by the library that it belongs to.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sourcesAt } from '../../cli/support/file-subject.ts';
import { workspace } from '../../cli/testing/command.ts';
import { rowsOf } from '../testing/arrays.ts';
import { Pool } from '../workers/pool.ts';
import { openContents } from './contents.ts';
import { targetOver } from './file-target.ts';
import { arrange } from './trace-set.ts';

const { cwd, numpy } = workspace();
const pool = new Pool(1);
const job = pool.startJob();
afterAll(() => pool.close());

const KNOWN = 'plaintexts.npy ciphertexts.npy';

async function open(names, { use, raw } = {}) {
  const sources = names.split(' ').flatMap((name) => sourcesAt(join(cwd, name)));
  return arrange(await openContents(sources, job, { raw }), use);
}
const read = async (names, options) => rowsOf(targetOver(await open(names, options)));
const notesOn = async (names) => (await open(names)).notes.join('\n').replaceAll(`${cwd}/`, '');

let original;
beforeAll(() => {
  original = numpy(readFileSync('lab/traces/testing/layouts.py', 'utf8'));
});

describe.each(
  Object.entries({
    NumPy: [
      'axes.npz',
      ...['text', 'numbers', 'pickle', 'json'].map((kind) => `meta-${kind}.npz`),
      `each.npz ${KNOWN}`,
      `loose ${KNOWN}`,
    ],
    MATLAB: [
      ...['plain', 'doubles', 'columns', 'structure', 'cells', 'records'].flatMap((name) => [
        `${name}.mat`,
        `${name}-packed.mat`,
      ]),
      'ciphertexts.mat plaintexts.mat traces.mat',
      'v73.mat',
      'v73-structure.mat',
    ],
    Zarr: [
      ...['v2', 'v2-blosc', 'v2-lz4', 'v2-plain', 'v3', 'v3-gzip', 'v3-shards'].map((name) => `${name}.zarr`),
      `array.zarr ${KNOWN}`,
      ...['lz4', 'zstd', 'zlib'].flatMap((packer) =>
        [0, 1, 2].map((shuffle) => `blosc-${packer}-${shuffle}.zarr ${KNOWN}`),
      ),
      'project7',
      'project7.zip',
    ],
    HDF5: [
      ...['lzf', 'lzf-shuffled', 'axes', 'block-512', 'block-65536', 'each', 'groups', 'attributes'],
      ...['virtual', 'virtual-deep', 'virtual-moved', 'link', 'external'],
    ]
      .map((name) => `${name}.h5`)
      .concat('part.h5 virtual.h5', 'first.store external.h5 second.store'),
    LeCroy: ['sequence.trc', 'bytes.trc', 'big-endian.trc', 'scope'].map((name) => `${name} ${KNOWN}`),
    'ChipWhisperer 5': ['old.cwp ciphertexts.npy', 'ciphertexts.npy old.cwp old_data'],
  }),
)('%s', (_, sets) => {
  it.each(sets)('%s has the values that were saved', async (names) => {
    expect(await read(names)).toMatchObject(original);
  });
});

it('an oscilloscope’s files of two channels are asked about, and never mixed', async () => {
  await expect(open(`two ${KNOWN}`)).rejects.toThrow(/Choose one of C1 \(12 × 90\), C2 \(12 × 90\)/);
  expect(await read(`two ${KNOWN}`, { use: { traces: 'C2' } })).toMatchObject(original);
});

describe('raw binary', () => {
  it.each([
    [`traces.bin ${KNOWN}`, ['int16:90']],
    ['plaintexts.bin traces.bin ciphertexts.npy', ['int16:90', 'plaintexts.bin=uint8:16']],
    [`headed.dat ${KNOWN}`, ['headed.dat=float32be:90:8']],
    [`raw ${KNOWN}`, ['int8:90']],
  ])('%s is read as %s', async (names, raw) => {
    expect(await read(names, { raw })).toMatchObject(original);
  });

  it.each([
    ['traces.bin', [], /traces.bin is of an unknown kind. If it is raw binary/],
    ['traces.bin plaintexts.bin', ['int16:90'], /plaintexts.bin is of an unknown kind/],
    ['traces.bin', ['int16:91'], /2,160 bytes of data, which is no whole number of rows/],
  ])('%s with the layouts %j is asked about', async (names, raw, message) => {
    await expect(open(names, { raw })).rejects.toMatchObject({
      about: 'raw',
      message: expect.stringMatching(message),
    });
  });
});

it('Inspector’s groups are known by its own name for them', async () => {
  expect((await read('groups.trs')).groups.flat()).toEqual(original.samples.map((_, row) => row % 2));
});

it.each([
  ['old.cwp', /switched off in the project: 2_.cfg.\n.*no traces: 1_.cfg/],
  ['plain.mat', /not arrays of numbers: note, gaps/],
  ['v73.mat', /not arrays of numbers: note/],
  ['meta-text.npz', /not arrays of numbers: meta/],
  ['lost.zarr', /"traces" in lost.zarr has no file for 1 of its 3 chunks/],
  ['external.h5', /external.h5 takes values from first.store, second.store/],
  ['each.h5', /traces\/\* has a row for each of 12 arrays, from traces\/0 to traces\/11/],
])('%s says what it leaves out or takes for granted', async (names, note) => {
  expect(await notesOn(names)).toMatch(note);
});

it.each([
  ['virtual-lost.h5', /has its values in gone.h5, which is not there/],
  ['virtual-renamed.h5', /has its values in "other" in part.h5, which is not there/],
  ['link-lost.h5', /has its values in gone.h5, which is not there/],
  ['external-short.h5', /short.store, which holds data of .* is cut short/],
  ['external-hidden.h5', /has its values in .hidden.store/],
  ['parts/outside.h5', /has its values in first.store/],
  ['uneven.h5', /"trace7" in .* has 89 values to a trace, but "trace0" in .* has 90/],
  ['blosc.h5', /is packed with filter 32001, which LeakLab cannot unpack/],
  ['one-chunk.h5', /chunks of more than the limit of 16 MiB/],
  ['bz2.zarr', /cannot be unpacked \(.*bz2/],
  ['blosc-blosclz-1.zarr', /cannot be unpacked \(Blosc with blosclz/],
  ['cut.zarr', /"traces" in .*cut.zarr is damaged/],
  ['short.zarr', /traces\/c\/1\/0 is damaged or cut short/],
  ['complex.mat', /holds complex numbers/],
  ['cut.mat', /cut.mat is cut short/],
  ['flipped.mat', /flipped.mat is damaged/],
  ['cut.trc', /cut.trc is cut short/],
  ['v4.mat', /is a MATLAB file of version 4/],
  ['lzma.npz', /packed with something other than deflate/],
  ['sound.wav', /is a WAV recording/],
  ['set.tar', /is a tar archive/],
  ['scope.bin', /is a Keysight .bin waveform/],
  ['scope.wfm', /is a Tektronix .wfm waveform/],
])('%s is refused, with its cause', async (names, message) => {
  await expect(read(names)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringMatching(message),
  });
});
