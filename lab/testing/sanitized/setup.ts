// Puts the native builds in the place of the cryptosystems' WebAssembly, for the tests that are tagged `core`.
import { readdirSync } from 'node:fs';
import { afterAll } from 'vitest';
import { loadModule } from '../../platform/binaries.ts';
import { SanitizedCore } from './core.ts';

const builds = new Map();
for (const build of readdirSync(process.env.LEAKLAB_SANITIZED))
  builds.set(await loadModule(`${build}/core`), build);

const cores = [];
afterAll(() => cores.forEach((core) => core.close()));

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    if (!builds.has(module)) return new Instance(module, imports);
    cores.push(new SanitizedCore(builds.get(module), imports.host));
    return { exports: cores.at(-1).exportsLike(module) };
  },
});
