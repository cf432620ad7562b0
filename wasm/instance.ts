// Calls into one of the small WebAssembly modules built from this folder.

type View = Uint8Array | Uint32Array | Int16Array | Float32Array | Float64Array;

interface Runtime {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc: (size: number) => number;
  free: (pointer: number) => void;
}

/** Each module's class extends this. `Exports` lists the module's own functions. Pointers are numbers. */
export class Instance<Exports> {
  readonly exports: Exports & Runtime;

  constructor(module: WebAssembly.Module, host: WebAssembly.ModuleImports = {}) {
    const env = { emscripten_notify_memory_growth: (): void => undefined };
    this.exports = new WebAssembly.Instance(module, { env, host }).exports as Exports & Runtime;
    this.exports._initialize();
  }

  /** Passes copies of `inputs` to `call`, then room for `outputs`, which it fills from there. */
  with<Result>(inputs: View[], outputs: View[], call: (...pointers: number[]) => Result): Result {
    const pointers = [...inputs, ...outputs].map(({ byteLength }) => this.exports.malloc(byteLength));
    const inside = (view: View, index: number): Uint8Array =>
      new Uint8Array(this.exports.memory.buffer, pointers[index], view.byteLength);
    const outside = (view: View): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    try {
      if (pointers.includes(0)) throw new Error('A WebAssembly module ran out of memory.');
      for (const [index, view] of inputs.entries()) inside(view, index).set(outside(view));
      const result = call(...pointers);
      for (const [index, view] of outputs.entries()) outside(view).set(inside(view, inputs.length + index));
      return result;
    } finally {
      for (const pointer of pointers) this.exports.free(pointer);
    }
  }

  /** The same for one output of `size` bytes, which it returns. */
  protected outputOf(inputs: View[], size: number, call: (...pointers: number[]) => unknown): Uint8Array {
    const output = new Uint8Array(size);
    this.with(inputs, [output], call);
    return output;
  }
}
