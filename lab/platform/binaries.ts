import { platform } from '#platform';

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** A WebAssembly module of the build, compiled once. A failed download is tried again next time. */
export function loadModule(name: string): Promise<WebAssembly.Module> {
  const loading =
    modules.get(name) ?? platform.readBinary(`${name}.wasm`).then((bytes) => WebAssembly.compile(bytes));
  modules.set(name, loading);
  loading.catch(() => modules.delete(name));
  return loading;
}
