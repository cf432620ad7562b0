// Reads the numbers and names that DWARF and Arm's build attributes are made of.

/** Longer than any real name or path, and a bound on the work that a damaged section can cause. */
const LONGEST_TEXT = 4096;
const decoder = new TextDecoder();

/** Throws a RangeError past its end. */
export class Reader {
  constructor(
    private readonly bytes: Uint8Array,
    public offset = 0,
  ) {}

  get done(): boolean {
    return this.offset >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined) throw new RangeError('The section is cut short.');
    return byte;
  }

  fixed(size: number): number {
    let value = 0;
    for (let place = 0; place < size; place++) value += this.byte() * 256 ** place;
    return value;
  }

  /** LEB128. */
  variable(signed = false): number {
    for (let value = 0, place = 1; place < 2 ** 70; place *= 128) {
      const byte = this.byte();
      if (byte < 128) return value + (signed && byte >= 64 ? byte - 128 : byte) * place;
      value += (byte - 128) * place;
    }
    throw new RangeError('A number in the section has no end.');
  }

  text(): string {
    const rest = this.bytes.subarray(this.offset, this.offset + LONGEST_TEXT);
    const length = rest.indexOf(0);
    if (length < 0) throw new RangeError('A name in the section has no end.');
    this.offset += length + 1;
    return decoder.decode(rest.subarray(0, length));
  }

  part(size: number): Reader {
    if (size < 0 || this.offset + size > this.bytes.length) throw new RangeError('The section is cut short.');
    return new Reader(this.bytes.subarray(this.offset, (this.offset += size)));
  }
}

/** Keeps what was read before the damage. */
export function untilDamaged(read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/**
 * Goes through a DWARF section, in which each unit follows its length. `start` is the offset of that length.
 * Damage within a unit ends only that unit.
 */
export function readUnits(
  bytes: Uint8Array,
  hasRoom: () => boolean,
  read: (unit: Reader, start: number) => void,
): void {
  const section = new Reader(bytes);
  untilDamaged(() => {
    while (!section.done && hasRoom()) {
      const start = section.offset;
      const unit = section.part(section.fixed(4));
      // An empty one is padding.
      if (!unit.done) untilDamaged(() => read(unit, start));
    }
  });
}
