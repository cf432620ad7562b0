// The compressed files that only compiling needs. scripts/setup/kits.js writes them. Binary files within them are base64.
import { platform } from '#platform';
import { fromBase64 } from '../../common/base64.ts';
import type { Cpu } from '../../emulator/machine.ts';

/** By path. */
export type Texts = Record<string, string>;
export type Binaries = Record<string, Uint8Array<ArrayBuffer>>;

export interface SupportKit {
  /** In bytes, once unpacked. */
  clangSize: number;
  /** The small WebAssembly modules that join Clang to its host. */
  modules: Texts;
  /** By their names alone. */
  standardHeaders: Texts;
  ownHeaders: Texts;
  linkerScript: string;
  /** The object files of the run-time library. */
  libraries: Record<Cpu, Texts>;
}

interface SourcesKit {
  /** Those that this build alone is compiled with. */
  flags: string[];
  files: Texts;
}

export async function unpackKit(name: string): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  return (await platform.streamBinary(`${name}.kit`)).pipeThrough(new DecompressionStream('gzip'));
}

async function readKit<Contents>(name: string): Promise<Contents> {
  return (await new Response(await unpackKit(name)).json()) as Contents;
}

export function decoded(files: Texts): Binaries {
  return Object.fromEntries(Object.entries(files).map(([path, base64]) => [path, fromBase64(base64)]));
}

export const readSupport = (): Promise<SupportKit> => readKit('compiler/support');
export const readSources = (build: string): Promise<SourcesKit> => readKit(`${build}/sources`);

/** By the paths of their sources. */
export const readObjects = async (build: string, cpu: Cpu): Promise<Binaries> =>
  decoded(await readKit(`${build}/${cpu}`));
