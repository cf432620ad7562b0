import { Instance } from '../../instance.ts';

export const LABEL_BYTES = 16;
/** Row reduction saves one row of an AND's four. */
export const TABLE_BYTES = 3 * LABEL_BYTES;

export type Label = Uint8Array;

/** In the order of `status` in evaluator.c. */
export const STATUSES = ['evaluated', 'memory-refused', 'unknown-label', 'bad-program'] as const;
export type Status = (typeof STATUSES)[number];

/** The port's page, as its other side sees it. */
export interface Bus {
  read(offset: number, size: number): Uint8Array;
  write(offset: number, bytes: Uint8Array): void;
}

export const colourOf = ([first = 0]: Label): number => first & 1;

/** Item number `index` of many that lie end to end. */
export const itemOf = (all: Uint8Array, index: number, size = LABEL_BYTES): Uint8Array =>
  all.subarray(index * size, (index + 1) * size);

const FOR_OUTPUT = 1;

interface Exports {
  hash_labels(out: number, use: number, a: number, b: number, number: number): void;
  garble_table(out: number, made: number, a: number, b: number, offset: number, number: number): void;
  evaluate_table(out: number, given: number, a: number, b: number, number: number): void;
  otp_garble(
    program: number,
    count: number,
    inversions: number,
    offset: number,
    memory: number,
    tables: number,
    outputs: number,
  ): void;
  otp_evaluate(input: number, output: number, labels: number, room: number): number;
}

/** The garbler, and the device's own evaluator, running on the host. */
export class Otp extends Instance<Exports> {
  private serve?: (bus: Bus) => void;

  constructor(module: WebAssembly.Module) {
    super(module, { serve: (port: number) => this.serve?.(this.busAt(port)) });
  }

  private busAt(port: number): Bus {
    const page = new Uint8Array(this.exports.memory.buffer, port);
    return {
      read: (offset, size) => page.slice(offset, offset + size),
      write: (offset, bytes) => page.set(bytes, offset),
    };
  }

  hashOutput(label: Label, key: Label, number: number): Label {
    return this.outputOf([label, key], LABEL_BYTES, (a, b, out) =>
      this.exports.hash_labels(out, FOR_OUTPUT, a, b, number),
    );
  }

  /** From the operands' labels for 0, to the result's and the table. */
  garbleTable(a: Label, b: Label, offset: Label, number: number): { zero: Label; table: Uint8Array } {
    const zero = new Uint8Array(LABEL_BYTES);
    const table = new Uint8Array(TABLE_BYTES);
    this.with([a, b, offset], [zero, table], (aAt, bAt, offsetAt, out, made) =>
      this.exports.garble_table(out, made, aAt, bAt, offsetAt, number),
    );
    return { zero, table };
  }

  evaluateTable(table: Uint8Array, a: Label, b: Label, number: number): Label {
    return this.outputOf([table, a, b], LABEL_BYTES, (given, aAt, bAt, out) =>
      this.exports.evaluate_table(out, given, aAt, bAt, number),
    );
  }

  /** As in garbler.c. It fills `tables` and `outputs`, which must have room for all that the program makes. */
  garble(
    {
      program,
      inversions,
      offset,
      memory,
    }: { program: Uint32Array } & Record<'inversions' | 'offset' | 'memory', Uint8Array>,
    tables: Uint8Array,
    outputs: Uint8Array,
  ): void {
    this.with(
      [program, inversions, offset, memory],
      [tables, outputs],
      (programAt, inversionsAt, offsetAt, memoryAt, tablesAt, outputsAt) =>
        this.exports.otp_garble(
          programAt,
          program.length,
          inversionsAt,
          offsetAt,
          memoryAt,
          tablesAt,
          outputsAt,
        ),
    );
  }

  /** Fills `output`. `serve` answers the evaluator's requests, and its memory has `room` for so many labels. */
  evaluate(serve: (bus: Bus) => void, input: Uint8Array, output: Uint8Array, room: number): Status {
    this.serve = serve;
    const status = this.with(
      [input, new Uint8Array(room * LABEL_BYTES)],
      [output],
      (inputAt, labels, outputAt) => this.exports.otp_evaluate(inputAt, outputAt, labels, room),
    );
    return STATUSES[status] as Status;
  }
}
