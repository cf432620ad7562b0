// From C to a Cortex-M ELF file, in a page or in Node. A packaged Clang with an Arm back end would replace only what is behind this.
import { sumOf } from '../../common/arrays.ts';
import type { Target } from '../../compiler/commands.ts';
import { type Diagnostic, isError } from '../../compiler/diagnostics.ts';
import type { ObjectFile } from '../../compiler/generate.ts';
import type { Job } from '../workers/job.ts';
import { readObjects, readSources, type Texts } from './kits.ts';
import { type Patience, runLlvm } from './llvm-worker.ts';
import type * as tasks from './tasks.ts';

/** Of all the sources and headers together. */
export const MOST_SOURCE_BYTES = 256 * 1024;

/** A run of Clang gets so long, and a second more for each so many bytes of source. */
const PATIENCE = { seconds: 8, bytesPerSecond: 8 * 1024 };

export interface CompileOptions extends Target {
  /**
   * One of our builds. Its headers can be included, and its files are linked as they were built, except those whose
   * path is among the sources. A function in the sources takes the place of a global one of that name in any of them.
   */
  onto?: string;
  /** Further files that can be included, even if they end in .c. */
  headers?: Texts;
  /** Folders in which to look for included files. */
  includes?: string[];
  /** Macros, as NAME or NAME=VALUE. */
  defines?: string[];
  /** While Clang is fetched: the share that has come, from 0 to 1. */
  onDownload?: Patience['onDownload'];
}

export interface Compiled {
  /** Null if a diagnostic is an error. */
  elf: Uint8Array | null;
  diagnostics: Diagnostic[];
}

/** The .c, .h and .S files of one of our builds, by their paths as in its line table. This does not fetch Clang. */
export async function sourcesOfBuild(build: string): Promise<Texts> {
  return (await readSources(build)).files;
}

function doubleDefinitions(objects: Map<string, ObjectFile>): Diagnostic[] {
  const owners = new Map<string, string>();
  return [...objects].flatMap(([file, { exported }]) =>
    exported.flatMap((name): Diagnostic[] => {
      const owner = owners.get(name);
      owners.set(name, owner ?? file);
      return owner === undefined
        ? []
        : [{ severity: 'error', file, message: `'${name}' is defined in ${owner} too` }];
    }),
  );
}

const refusal = (message: string): Compiled => ({ elf: null, diagnostics: [{ severity: 'error', message }] });

/** Each of the sources that ends in .c is compiled, and the rest are headers. Call it from a page's or a command's own thread. */
export async function compile(job: Job, sources: Texts, options: CompileOptions): Promise<Compiled> {
  const { cpu, level, onto, headers, includes = [], defines = [], onDownload } = options;
  const own = { ...headers, ...sources };
  const paths = Object.keys(sources).filter((path) => path.endsWith('.c'));
  const size = sumOf(Object.values(own).map((text) => new Blob([text]).size));
  if (size > MOST_SOURCE_BYTES)
    return refusal(
      `the source has ${Math.ceil(size / 1024)} KiB, and the limit is ${MOST_SOURCE_BYTES / 1024} KiB`,
    );
  if (paths.length === 0 && onto === undefined) return refusal('there is no .c file to compile');

  const build = onto === undefined ? undefined : await readSources(onto);
  const files = { ...build?.files, ...own };
  const flags = [
    ...(build?.flags ?? []),
    ...includes.flatMap((folder) => ['-I', folder]),
    ...defines.flatMap((macro) => ['-D', macro]),
  ];
  const patience = { seconds: PATIENCE.seconds + size / PATIENCE.bytesPerSecond, onDownload };
  const diagnostics: Diagnostic[] = [];
  const objects = new Map<string, ObjectFile>();
  for (const path of paths) {
    const ir = await runLlvm(job, patience, (llvm) => llvm.translate(path, files, { cpu, level }, flags));
    const made = ir.bytes && (await job.run<typeof tasks>('compiling').generateObject(ir.bytes, cpu));
    if (made && 'bytes' in made) objects.set(path, made);
    const found = made && 'message' in made ? [...ir.diagnostics, made] : ir.diagnostics;
    diagnostics.push(...found.map((diagnostic) => ({ ...diagnostic, file: diagnostic.file ?? path })));
  }
  diagnostics.push(...doubleDefinitions(objects));
  if (diagnostics.some(isError)) return { elf: null, diagnostics };

  const built = onto === undefined ? [] : Object.entries(await readObjects(onto, cpu));
  const kept = built.filter(([path]) => !objects.has(path)).map(([, bytes]) => bytes);
  const all = [...Array.from(objects.values(), ({ bytes }) => bytes), ...kept];
  const linked = await runLlvm(job, patience, (llvm) => llvm.link(all, cpu));
  return { elf: linked.bytes ?? null, diagnostics: [...diagnostics, ...linked.diagnostics] };
}
