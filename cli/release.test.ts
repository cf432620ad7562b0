// Users hold files like those that release 0.1.0 wrote for these tests. They must open, whole, in every later one.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { decodeSetup } from '../lab/core/link.ts';
import { decodePlaylist, slideOf } from '../lessons/teaching/playlist.ts';
import { workspace } from './testing/command.ts';

const { cwd, json, numpy, write } = workspace();
cpSync('lab/testing/release-0.1.0', cwd, { recursive: true });
const bytesOf = (name) => readFileSync(join(cwd, name));

/** As NumPy reads them. */
function arraysOf(...files) {
  return numpy(`
def arrays(path):
    return {name: json.loads(array.tobytes()) if name == 'meta' else array.tolist() for name, array in np.load(path).items()}
show([arrays(path) for path in ${JSON.stringify(files)}])`);
}

it.each(['set.npz', 'uneven.npz', 'curve.npz', 'pin.npz'])(
  '%s keeps every array, and what it says of its device',
  (file) => {
    json(`convert ${file} --workers 1 --out again.npz`);
    const [stored, again] = arraysOf(file, 'again.npz');
    // A converted set never carries the secrets.
    for (const name of ['key', 'seed']) stored.meta[name] = undefined;
    expect(again).toEqual(stored);
  },
);

it.each(['set.trs', 'set.csv'])('%s has the samples and the data of set.npz', (file) => {
  json(`convert ${file} --workers 1 --out again.npz`);
  const [{ traces, inputs, outputs, groups }, again] = arraysOf('set.npz', 'again.npz');
  expect(again).toMatchObject({ traces, inputs, outputs, groups });
});

it.each(['run.npy', 't.npy', 'snr.npy'])('%s opens as one trace', (file) => {
  json(`convert ${file} --workers 1 --out again.npz`);
  const [stored, again] = numpy(
    `show([np.load('${file}').tolist(), np.load('again.npz')['traces'].tolist()])`,
  );
  expect(again).toEqual([stored]);
});

it('a saved prediction gives what the attack that it spells out does', () => {
  write('prediction.npy', gunzipSync(bytesOf('prediction.npy.gz')));
  const attack = 'attack cpa aes/plain --traces 50 --window 0:200 --workers 1';
  expect(json(`${attack} --prediction prediction.npy`).ranks).toEqual(
    json(`${attack} --intermediate xor`).ranks,
  );
});

it('an assignment makes the same trace file, and gives its hand-in the same marks', () => {
  json('assignment files secret.json --workers 1 --out students.zip');
  numpy(`import zipfile
archive = zipfile.ZipFile('students.zip')
open('again.npz', 'wb').write(archive.read(archive.namelist()[1]))`);
  const [stored, again] = arraysOf('pin.npz', 'again.npz');
  expect(again).toEqual(stored);

  const marks = bytesOf('marks.csv').toString();
  json('assignment mark secret.json hand-in.json --out marks.csv');
  expect(bytesOf('marks.csv').toString()).toBe(marks);

  json('assignment hand-in pin.npz --out new.json');
  expect(JSON.parse(bytesOf('new.json')).body.sheet).toEqual(JSON.parse(bytesOf('hand-in.json')).body.sheet);
});

// LeakLab reads no report, but users' scripts do.
it('a report still has every field that it had', () => {
  const fieldsOf = (value, path = '') =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([name, inner]) => {
      const field = `${path}.${Array.isArray(value) ? '[]' : name}`;
      return [field, ...fieldsOf(inner, field)];
    });
  const now = fieldsOf(
    json('report pin/early-exit --traces 200 --goal output=01 --model weight --vary key --workers 1'),
  );
  expect(fieldsOf(JSON.parse(bytesOf('report.json'))).filter((field) => !now.includes(field))).toEqual([]);
});

const { links, playlist } = JSON.parse(bytesOf('addresses.json'));

it('links of versions 1 to 3 give the set-ups that they gave', () => {
  expect(Object.keys(links).map((link) => link.slice(0, 2))).toEqual(['v1', 'v2', 'v3']);
  for (const [link, setup] of Object.entries(links)) expect(decodeSetup(link)).toMatchObject(setup);
});

it('a playlist of every step of the course finds them all', () => {
  const kinds = decodePlaylist(playlist).map((item) => slideOf(item).kind);
  expect(kinds).toEqual([...Array(playlist.split(',').length - 2).fill('step'), 'link', 'saved']);
});
