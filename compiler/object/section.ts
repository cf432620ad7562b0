// A section of an object file, as it is being filled.

/** An address that the linker adds to what is there. A section stands for its own start. */
export interface Relocation {
  offset: number;
  type: number;
  target: string | Section;
}

/** R_ARM_ABS32, R_ARM_THM_CALL, R_ARM_THM_MOVW_ABS_NC and R_ARM_THM_MOVT_ABS. */
export const RELOCATIONS = { word: 2, call: 10, 'low-half': 47, 'high-half': 48 };

export const SECTION_TYPES = {
  bytes: 1,
  symbols: 2,
  strings: 3,
  zeros: 8,
  relocations: 9,
  attributes: 0x7000_0003,
};
export const SECTION_FLAGS = { writable: 1, loaded: 2, code: 4 };

export class Section {
  readonly bytes: number[] = [];
  readonly relocations: Relocation[] = [];
  alignment = 1;

  constructor(
    readonly name: string,
    readonly type = SECTION_TYPES.bytes,
    readonly flags = 0,
  ) {}

  get size(): number {
    return this.bytes.length;
  }

  append(bytes: Iterable<number>): this {
    for (const byte of bytes) this.bytes.push(byte & 0xff);
    return this;
  }

  byte(...values: number[]): this {
    return this.append(values);
  }

  half(value: number): this {
    return this.byte(value, value >> 8);
  }

  word(...values: number[]): this {
    for (const value of values) this.half(value).half(value >> 16);
    return this;
  }

  address(target: string | Section, addend = 0): this {
    this.relocations.push({ offset: this.size, type: RELOCATIONS.word, target });
    return this.word(addend);
  }

  text(text: string): this {
    return this.append(new TextEncoder().encode(text)).byte(0);
  }

  /** As signed LEB128, which reads as the same unsigned number if it is not negative. */
  variable(value: number): this {
    const isLast = value >= -64 && value < 64;
    return isLast ? this.byte(value & 0x7f) : this.byte(value | 0x80).variable(value >> 7);
  }

  padTo(size: number): this {
    while (this.size < size) this.bytes.push(0);
    return this;
  }

  align(alignment: number): this {
    this.alignment = Math.max(this.alignment, alignment);
    return this.padTo(Math.ceil(this.size / alignment) * alignment);
  }

  /** A word with the length of what `fill` then appends, plus `extra`. */
  withLength(fill: () => void, extra = 0): this {
    const start = this.word(0).size;
    fill();
    this.bytes.splice(start - 4, 4, ...new Section('').word(this.size - start + extra).bytes);
    return this;
  }
}
