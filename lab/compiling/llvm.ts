// Clang and its linker, which are a separate program under a licence of its own. It runs alone on its worker.
import { platform } from '#platform';
import type { Command, Tree } from '@yowasp/clang';
import { fromBase64 } from '../../common/base64.ts';
import { frontEndFlags, linkerFlags, type Target } from '../../compiler/commands.ts';
import {
  type Diagnostic,
  isError,
  readClangOutput,
  readLinkerOutput,
  TOO_MUCH,
} from '../../compiler/diagnostics.ts';
import type { Cpu } from '../../emulator/machine.ts';
import { running } from '../workers/work.ts';
import { type Binaries, decoded, readSupport, type SupportKit, type Texts, unpackKit } from './kits.ts';

/** Without `bytes`, one of the diagnostics is an error. */
export interface Output {
  bytes?: Uint8Array;
  diagnostics: Diagnostic[];
}

interface Program {
  runLLVM: Command;
  /** scripts/setup/compiler.js adds this. */
  setFetch: (fetch: (address: URL) => Promise<Response>) => void;
}

const MOST_OUTPUT_BYTES = 12 * 2 ** 20;
const MOST_MESSAGE_BYTES = 2 ** 15;
const STANDARD_HEADERS = '/<standard>';
const OWN_HEADERS = 'wasm/firmware';
const FIRST_SOURCE =
  'int f(char *a, int n) { int sum = 0; while (n--) sum |= a[n] < 7 ? a[n] : n; return sum; }';

/** The program's own files know no `..`, so Clang is told where each of ours seems to be. */
function seenAt(files: Texts): Tree {
  const roots = Object.keys(files).map((path, index) => ({
    type: 'file',
    name: path.startsWith('/') ? path : `/${path}`,
    'external-contents': `/<files>/${index}`,
  }));
  const contents = Object.fromEntries(Object.values(files).entries());
  return {
    '<files>': { ...contents, map: JSON.stringify({ version: 0, 'use-external-names': false, roots }) },
  };
}

class Sink {
  private readonly parts: Uint8Array[] = [];
  size = 0;

  constructor(private readonly limit: number) {}

  readonly write = (bytes: Uint8Array | null): void => {
    if (bytes && !this.isFull) this.parts.push(bytes.slice());
    this.size += bytes?.length ?? 0;
  };

  get isFull(): boolean {
    return this.size > this.limit;
  }

  get blob(): Blob {
    return new Blob(this.parts as Uint8Array<ArrayBuffer>[]);
  }
}

async function fetchPart(address: URL, { modules, clangSize }: SupportKit): Promise<Response> {
  const name = address.pathname.replace(/.*\//, '');
  const headers = { 'content-type': 'application/wasm' };
  // The other file that it asks for is an archive of headers, which may be empty.
  if (name !== 'llvm.core.wasm') return new Response(fromBase64(modules[name] ?? ''), { headers });
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      running.progress += chunk.length / clangSize;
      controller.enqueue(chunk);
    },
  });
  return new Response((await unpackKit('compiler/clang')).pipeThrough(counter), { headers });
}

export class Llvm {
  private loading?: Promise<{ program: Program; support: SupportKit }>;

  private open(): NonNullable<Llvm['loading']> {
    return (this.loading ??= (async () => {
      const support = await readSupport();
      const program = (await import(
        /* @vite-ignore */ platform.addressOfBinary('compiler/llvm.program.js')
      )) as Program;
      program.setFetch((address) => fetchPart(address, support));
      await program.runLLVM(undefined, {}, { fetchProgress: () => undefined });
      return { program, support };
    })());
  }

  /**
   * Clang's own code is compiled as it is first used, so its first run is much the slowest. This makes that run on a
   * harmless source, and gives the seconds that it took.
   */
  async load(): Promise<number> {
    await this.open();
    const start = performance.now();
    await this.translate('first.c', { 'first.c': FIRST_SOURCE }, { cpu: 'm4', level: '2' }, []);
    return (performance.now() - start) / 1000;
  }

  /** The command must write its result to its standard output. Out of memory or of stack, it just stops. */
  private async run(
    command: string[],
    files: Tree,
    read: (messages: string) => Diagnostic[],
  ): Promise<Output> {
    const { program } = await this.open();
    const output = new Sink(MOST_OUTPUT_BYTES);
    const messages = new Sink(MOST_MESSAGE_BYTES);
    let hasFailed = false;
    try {
      await program.runLLVM(command, files, {
        stdout: output.write,
        stderr: messages.write,
        decodeASCII: false,
      });
    } catch {
      hasFailed = true;
    }
    const diagnostics = read(await messages.blob.text());
    if (!hasFailed && !output.isFull)
      return { diagnostics, bytes: new Uint8Array(await output.blob.arrayBuffer()) };
    return { diagnostics: diagnostics.some(isError) ? diagnostics : [...diagnostics, TOO_MUCH] };
  }

  /** From one of the files to its optimised IR. */
  async translate(path: string, files: Texts, target: Target, flags: string[]): Promise<Output> {
    const { standardHeaders, ownHeaders } = (await this.open()).support;
    const standard = Object.entries(standardHeaders).map(([name, text]): [string, string] => [
      `${STANDARD_HEADERS}/${name}`,
      text,
    ]);
    const headers = ['-I', OWN_HEADERS, '-isystem', STANDARD_HEADERS, '-ivfsoverlay', '/<files>/map'];
    const command = [
      'clang',
      ...frontEndFlags(target),
      ...flags,
      ...headers,
      '-o',
      '-',
      '-x',
      'c',
      path.replace(/^-/, './-'),
    ];
    return this.run(
      command,
      seenAt({ ...Object.fromEntries(standard), ...ownHeaders, ...files }),
      readClangOutput,
    );
  }

  /** Of two definitions of a name, the first counts. */
  async link(objects: Uint8Array[], cpu: Cpu): Promise<Output> {
    const { libraries, linkerScript } = (await this.open()).support;
    const numbered = (prefix: string, files: Uint8Array[]): Binaries =>
      Object.fromEntries(
        files.map((file, index) => [`${prefix}${index}.o`, file as Uint8Array<ArrayBuffer>]),
      );
    const own = numbered('', objects);
    const library = numbered('library', Object.values(decoded(libraries[cpu])));
    const command = ['ld.lld', ...linkerFlags('script', Object.keys(own), Object.keys(library)), '-o', '-'];
    return this.run(command, { ...own, ...library, script: linkerScript }, readLinkerOutput);
  }
}
