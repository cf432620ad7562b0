// The HDF5 library's view of the disk: the file being read, the files that it may link to, and nothing else.
import h5wasm from 'h5wasm';
import { platform } from '#platform';
import { UserError } from '../../../common/errors.ts';
import type { FileHandle } from '../../platform/platform.ts';

interface OpenFile {
  name: string;
  size: number;
  handle: FileHandle;
}

export interface Hdf5File extends OpenFile {
  /** The files that it may reach, by the paths that it has for them. */
  linked: Map<string, OpenFile>;
}

type Library = Awaited<typeof h5wasm.ready>;

/** The parts of Emscripten's file system that its types leave out. */
interface Disk {
  open: (path: string, flags: number, mode?: number) => unknown;
  mkdirTree: (path: string) => void;
  ErrnoError: new (code: number) => Error;
}

interface Node {
  usedBytes: number;
  stream_ops: object;
}

const FOLDER = '/set/';
const PLUGINS = '/plugins';
const NO_SUCH_FILE = 44;

/** In the flags of `open`. They are 0 for reading only. */
const ACCESS_BITS = 3;

let loading: Promise<Library> | undefined;

async function load(): Promise<Library> {
  const [library, lzf] = await Promise.all([h5wasm.ready, platform.readBinary('lzf.wasm')]);
  library.activate_throwing_error_handler();
  for (const folder of [FOLDER, PLUGINS]) library.FS.mkdir(folder);
  library.FS.chdir(FOLDER);
  library.FS.writeFile(`${PLUGINS}/liblzf.so`, lzf);
  library.remove_plugin_search_path(0);
  library.insert_plugin_search_path(PLUGINS, 0);
  return library;
}

export interface Session {
  library: Library;
  /** Where the library finds the file itself. */
  path: string;
  /** The linked files that the library has asked for, whether or not they were there. */
  asked: Set<string>;
}

/** A path from the file's own folder. Of one that leads elsewhere, only the name counts. */
function linkOf(path: string): string {
  const parts = path
    .replace(FOLDER, '')
    .split(/[/\\]/)
    .filter((part) => part !== '.');
  const leaves = parts[0] === '' || parts.some((part) => part === '..' || part.endsWith(':'));
  return (leaves ? parts.slice(-1) : parts).join('/');
}

export async function withDisk<Result>(file: Hdf5File, use: (session: Session) => Result): Promise<Result> {
  const library = await (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
  const disk = library.FS as unknown as Disk;
  const { open } = disk;
  const mounted = new Set<string>();
  const session = { library, path: `${FOLDER}the file that was given`, asked: new Set<string>() };
  let short: string | undefined;

  function mount(path: string, { name, size, handle }: OpenFile): void {
    disk.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    library.FS.writeFile(path, '');
    mounted.add(path);
    const node = library.FS.lookupPath(path, {}).node as unknown as Node;
    function read(_: unknown, heap: Int8Array, at: number, length: number, offset: number): number {
      const count = platform.readAtOnce(handle, offset, new Uint8Array(heap.buffer, at, length));
      // The library would take what external storage lacks for zeros.
      if (count < length && path !== session.path) short = name;
      return count;
    }
    Object.assign(node, { usedBytes: size, stream_ops: { ...node.stream_ops, read } });
  }

  disk.open = (given, flags, mode) => {
    const isReading = typeof flags === 'number' && (flags & ACCESS_BITS) === 0;
    if (!isReading || given === session.path || given.startsWith(PLUGINS)) return open(given, flags, mode);
    const path = given.startsWith('/') ? given : FOLDER + given;
    const link = linkOf(path);
    const linked = file.linked.get(link);
    session.asked.add(link);
    if (!linked) throw new disk.ErrnoError(NO_SUCH_FILE);
    if (!mounted.has(path)) mount(path, linked);
    return open(path, flags, mode);
  };
  try {
    mount(session.path, file);
    const result = use(session);
    if (short) throw new UserError(`${short}, which holds data of ${file.name}, is cut short.`);
    return result;
  } finally {
    disk.open = open;
    for (const path of mounted) library.FS.unlink(path);
  }
}
