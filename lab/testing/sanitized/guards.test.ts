import { expect, it } from 'vitest';
import { Instance } from '../../../wasm/instance.ts';
import { loadModule } from '../../platform/binaries.ts';

async function run(build, name, sizes, offset = 0) {
  const instance = new Instance(await loadModule(`${build}/core`));
  const buffers = sizes.map((size) => new Uint8Array(size));
  instance.with(buffers, [], (...pointers) => instance.exports[name](...pointers.map((at) => at + offset)));
}

it('AddressSanitizer stops a write of one byte too many', { tags: 'core' }, async () => {
  await run('aes', 'aes_expand_key', [176, 16]);
  await expect(run('aes', 'aes_expand_key', [175, 16])).rejects.toThrow('heap-buffer-overflow');
});

it('UBSan stops a misaligned read', { tags: 'core' }, async () => {
  await run('x448', 'portable_square', [60, 60], 4);
  await expect(run('x448', 'portable_square', [60, 60], 1)).rejects.toThrow('misaligned address');
});
