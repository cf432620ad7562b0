// A trace set as version 1 lays it out. NumPy writes it, so it cannot follow a change to our writer.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openSource } from '../../cli/support/disk.ts';
import { workspace } from '../../cli/testing/command.ts';
import { traceInBits } from '../core/target.ts';
import { openSet, rowsOf } from '../testing/arrays.ts';
import { targetOver } from './file-target.ts';

const { cwd, numpy } = workspace();

const META = `{"version":1,"device":"aes/plain","switches":{},"cpu":"m3","model":"distance","noise":2,"jitter":0,"window":"plain_round","inputs":"fixed-vs-random","scale":64}`;

it('opens whole', async () => {
  numpy(`np.savez('set',
  traces=np.array([[64, -32, 32767], [-32768, 96, 0]], '<i2'), lengths=np.array([3, 2], '<u4'),
  inputs=np.array([[0, 255], [7, 8]], 'u1'), outputs=np.array([[128], [9]], 'u1'), groups=np.array([1, 0], 'u1'),
  meta=np.frombuffer(b'${META}', 'u1'))`);
  const set = await openSet([openSource(join(cwd, 'set.npz'))]);
  const target = targetOver(set);

  expect(set.meta).toMatchObject({
    device: 'aes/plain',
    cpu: 'm3',
    model: 'distance',
    window: 'plain_round',
  });
  expect(await rowsOf(target)).toMatchObject({
    inputs: [
      [0, 255],
      [7, 8],
    ],
    outputs: [[128], [9]],
    groups: [[1], [0]],
  });
  const { value: batch } = await target.capture({ from: 0, to: 2 }).next();
  expect([0, 1].map((row) => [...traceInBits(batch, row, target.scale)])).toEqual([
    [1, -0.5, 32767 / 64],
    [-512, 1.5],
  ]);
});
