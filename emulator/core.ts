// The WebAssembly instance that holds Unicorn, and the one service that it needs from JavaScript:
// compiling the code that it generates.

type Pointer = number;
type Flag = boolean;

/** The functions marked EXPORT in emulator/native. */
export interface Core {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;

  machine_open(core: number): number;
  machine_register(number: number): number;
  machine_set_register(number: number, value: number): void;
  machine_write(address: number, bytes: Pointer, size: number): number;
  machine_start(address: number): void;
  machine_watch(address: number): void;
  machine_run(instructions: number, cycles: number, slice: number, recording: Flag): number;
  machine_instructions(): number;
  machine_cycles(): number;
  machine_fault_address(): number;
  machine_clear_buses(): void;
  machine_set_probe(words: Pointer, size: number): void;
  probe_plane(number: number): Pointer;

  fetch_fault_skip(): void;
  fetch_fault_replace(bytes: number, size: number): void;

  memory_map_region(address: number, size: number, writable: Flag): Pointer;
  memory_read(address: number, bytes: Pointer, size: number): number;

  register_stub(first: number, last: number, value: number, isRandom: Flag): void;
  register_seed(low: number, high: number): void;
  register_random(): number;

  tracker_open(followed: number): void;
  tracker_reset(): void;
  tracker_watch(isWatching: Flag): void;
  tracker_secrets_read(): number;
  tracker_earlier_branch(): number;
  tracker_mark_memory(address: number, size: number, secret: number): void;
  tracker_mark_register(number: number, bits: number, secret: number): void;
  tracker_bits_in_register(number: number): number;
  tracker_bits_in_memory(address: number): number;
  shadow_is_full(): number;
  findings_list(): Pointer;
  findings_count(): number;
  findings_have_more(): number;
  flow_reached(): Pointer;
  flow_reached_count(): number;
  flow_ran_count(): number;
  flow_has_run(address: number): number;
  marks_open(count: number): Pointer;
  comparisons_clear(): void;
  comparisons_count(): number;
  comparisons_at(index: number): Pointer;

  snapshot_size(): number;
  snapshot_save(snapshot: Pointer): void;
  snapshot_restore(snapshot: Pointer): void;

  instrument_set_response(longestLag: number, taps: Pointer, tapCount: number): void;
  instrument_begin(gain: number, sigma: number, key: Pointer): void;
  instrument_read(first: number, count: number, position: number): Pointer;
  instrument_noise(key: Pointer, position: number): number;
  instrument_idle(count: number, base: number): void;
  instrument_values(count: number, factor: number): Pointer;
}

/** Unicorn asks the system for little, and can do without it. */
function absentSystem(module: WebAssembly.Module): Record<string, WebAssembly.ModuleImports> {
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => {
      if (name === 'proc_exit' || name === 'fd_write') throw new Error('Unicorn aborted.');
      return 0;
    };
  }
  return imports;
}

export async function instantiateCore(module: WebAssembly.Module): Promise<Core> {
  const slots: number[] = [];

  function install(unit: number, start: Pointer, size: number, list: Pointer, count: number): number {
    const { memory, __indirect_function_table: table } = core;
    const pointers = new Uint32Array(memory.buffer, list, count);
    const helpers = Array.from(pointers, (pointer, index) => [index, table.get(pointer)] as const);
    // A copy, because Firefox compiles only from a buffer of its own.
    const code = new WebAssembly.Module(memory.buffer.slice(start, start + size));
    const imports = { core: { memory }, helpers: Object.fromEntries(helpers) };
    const slot = (slots[unit] ??= table.grow(1));
    table.set(slot, new WebAssembly.Instance(code, imports).exports.unit);
    return slot;
  }

  const instance = await WebAssembly.instantiate(module, { ...absentSystem(module), host: { install } });
  const core = instance.exports as unknown as Core;
  core._initialize();
  return core;
}

/** Lends `use` some of the instance's memory. Its bytes must be looked up anew after any call. */
export function withBuffer<Result>(core: Core, size: number, use: (pointer: Pointer) => Result): Result {
  const pointer = core.malloc(size);
  if (!pointer) throw new Error('The emulator is out of memory.');
  try {
    return use(pointer);
  } finally {
    core.free(pointer);
  }
}

/** A view of some of the instance's memory, which is valid until the next call. */
export function wordsAt(core: Core, pointer: Pointer, count: number): Uint32Array {
  return new Uint32Array(core.memory.buffer, pointer, count);
}

export function withCopy<Result>(core: Core, bytes: Uint8Array, use: (pointer: Pointer) => Result): Result {
  return withBuffer(core, bytes.length, (pointer) => {
    new Uint8Array(core.memory.buffer).set(bytes, pointer);
    return use(pointer);
  });
}
