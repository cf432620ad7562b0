// Each set here would pass the memory that reading may take, were it held whole or a cell at a time.
import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { COMMAND, workspace } from './testing/command.ts';

const MOST_MEBIBYTES = 300;
const ROWS_ALLOWED = 6;

const { cwd, leaklab, numpy, write } = workspace();
write(
  'peak.cjs',
  "if (require('node:worker_threads').isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));",
);

const PRELUDE = `import h5py, hdf5storage, os, scipy.io, shutil, zarr
shutil.rmtree('set', ignore_errors=True); os.mkdir('set'); os.chdir('set')
rows = np.resize(np.arange(251, dtype='f4'), (20_000, 5000))
# Bytes that hardly pack, and that are widened as they are read, take the most.
noise = lambda: np.random.default_rng(1).integers(-60, 60, (6 * 3355, 5000), 'i1')
`;

it.each([
  ['an .npz that packs well', "np.savez_compressed('a', traces=np.zeros((40_000, 5000), 'f4'))"],
  ['an .npy by columns', "np.save('a', np.asfortranarray(rows))"],
  ['a packed .mat', "scipy.io.savemat('a.mat', {'traces': rows}, do_compression=True)"],
  ['a .mat of version 7.3', "hdf5storage.savemat('a.mat', {'traces': rows})"],
  [
    'HDF5 in tall chunks',
    "h5py.File('a.h5', 'w').create_dataset('traces', data=rows, chunks=(20_000, 50), compression='lzf')",
  ],
  [
    'HDF5 in the largest chunks',
    "h5py.File('a.h5', 'w').create_dataset('traces', data=noise(), chunks=(3355, 5000), compression=1, shuffle=True)",
  ],
  [
    'HDF5 with the most data sets',
    "h5 = h5py.File('a.h5', 'w')\nfor at in range(12_000): h5.create_dataset(f'trace{at}', data=rows[at], compression=1)\nh5.close()",
  ],
  ['an .npz with the most members', "np.savez('a', *rows)"],
  ['Zarr in the largest chunks', "zarr.create_array('a.zarr', data=noise(), chunks=(3355, 5000))"],
  ['Zarr in one plain chunk', "zarr.create_array('a.zarr', data=rows, chunks=rows.shape, compressors=None)"],
  [
    'a CSV file for each trace',
    "text = 'Time,Shunt\\n' + ''.join(f'{at},{at % 251}\\n' for at in range(20_000))\nfor at in range(600): open(f'{at}.csv', 'w').write(text)",
  ],
  ['CSV with lines of 8 MB', "open('a.csv', 'w').write(('1,7,' * 2_000_000 + '3\\n') * 5)", 4_000_001],
])('%s is read within its bound', (name, script, width = 0) => {
  numpy(PRELUDE + script);
  const args = [
    '--require',
    './peak.cjs',
    COMMAND,
    ...'convert set --window 0:8 --workers 1 --out part.npz'.split(' '),
  ];
  const begun = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  const peak = Number(stdout.trim().split('\n').at(-1)) / 1024;
  console.log(`${name}: ${peak.toFixed(0)} MiB, ${((performance.now() - begun) / 1000).toFixed(0)} s`);
  expect(peak).toBeLessThan(MOST_MEBIBYTES + (ROWS_ALLOWED * 8 * width) / 2 ** 20);
});

it.each([
  [
    'chunks of more than the limit of 16 MiB',
    "h5py.File('a.h5', 'w').create_dataset('traces', (9000, 5000), 'i1', chunks=(3356, 5000), compression=1)",
  ],
  [
    'more than the limit of 12,000 data sets',
    "h5py.File('a.h5', 'w').update({f'trace{at}': [0] for at in range(12_001)})",
  ],
])('HDF5 with %s is refused', (message, script) => {
  numpy(PRELUDE + script);
  expect(leaklab('inspect set')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
