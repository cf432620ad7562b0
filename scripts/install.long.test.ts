// The last commit, installed outside the checkout in each way. `npm run test:install` runs just this.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { serveApp } from '../web/testing/browser.ts';
import { which } from './setup/shell.js';

const KEY = '2b7e151628aed2a6abf7158809cf4f3c';

const folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
const [clone, bin, home] = ['clone', 'bin', 'home'].map((name) => join(folder, name));

/** A user's shell: without what npm and Vitest have told this process. */
const usual = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$)/.test(name)),
);
/** Node and npm, with no compiler, no Python, no git and no cache. */
const bare = { PATH: bin, HOME: home };

const run = async (program, args, cwd, env) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity })).stdout;

beforeAll(async () => {
  for (const each of [bin, home]) mkdirSync(each);
  symlinkSync(process.execPath, join(bin, 'node'));
  symlinkSync(which('npm'), join(bin, 'npm'));
  await run('git', ['clone', '--quiet', '.', clone]);
});
afterAll(() => rmSync(folder, { recursive: true }));

async function fromTarball(install) {
  // Packing builds, which in the checkout would pull the site from under the other tests.
  symlinkSync(resolve('node_modules'), join(clone, 'node_modules'));
  await run('npm', ['pack'], clone, usual);
  const tarball = readdirSync(clone).find((name) => name.endsWith('.tgz'));
  await install(['--offline', join(clone, tarball)], bare);
}

describe.each([
  ['the tarball, with no toolchain', fromTarball],
  ['a git URL', (install) => install(['--install-links', `git+file://${clone}`], usual)],
])('installed from %s', (_source, provide) => {
  const prefix = mkdtempSync(join(folder, 'prefix-'));
  const leaklab = join(prefix, 'bin/leaklab');
  beforeAll(() =>
    provide((args, env) =>
      run('npm', ['install', '--global', '--no-audit', '--prefix', prefix, ...args], home, env),
    ),
  );

  it('serves the app, with every file that it needs offline', async () => {
    const { address, stop } = await serveApp([leaklab], { cwd: home, env: bare });
    try {
      const text = async (path) => (await fetch(address + path)).text();
      const [, script] = /src="\.\/(.*?)"/.exec(await text(''));
      const files = [...(await text('service-worker.js')).matchAll(/"url":"(.*?)"/g)].map(([, path]) => path);
      expect(files).toEqual(expect.arrayContaining([script, expect.stringMatching(/emulator.*wasm$/)]));
      for (const path of files)
        expect((await fetch(address + path, { method: 'HEAD' })).status, path).toBe(200);
    } finally {
      await stop();
    }
  });

  it('finds the key of aes/plain', async () => {
    const output = await run(leaklab, ['attack', 'cpa', 'aes/plain', '--key', KEY, '--json'], home, bare);
    expect(JSON.parse(output)).toMatchObject({ key: KEY, confirmed: true });
  });

  it('can be imported', async () => {
    const script = join(prefix, 'lib/attack.mjs');
    writeFileSync(
      script,
      `import { openLab } from 'leaklab';
       const lab = openLab();
       console.log((await (await lab.capture('aes/plain', { key: '${KEY}' })).attack('cpa')).key);
       lab.close();`,
    );
    expect((await run('node', [script], home, bare)).trim()).toBe(KEY);
    expect(readdirSync(join(prefix, 'lib/node_modules/leaklab/dist/node'))).toContain('library.d.ts');
  });
});

it('builds without conda, and passes the first lesson', async () => {
  const plain = join(folder, 'plain');
  await run('git', ['clone', '--quiet', '.', plain]);
  await run('npm', ['run', 'build'], plain, { ...usual, LEAKLAB_TOOLCHAIN: 'system' });

  const output = await run('node', ['dist/node/leaklab.js', 'lesson', 'check', '1'], plain, usual);
  expect(output).toMatch(/^reading-a-trace .* 1 of 1 seeds passed$/m);
});
