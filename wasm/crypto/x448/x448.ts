import { Instance } from '../../instance.ts';

export const LIMBS = 14;
export const X448_BYTES = 4 * LIMBS;
export const P = 2n ** 448n - 2n ** 224n - 1n;

/** The numbers of points on the curve and on its twist. Each is four times a prime. */
export const CURVE_ORDER = 2n ** 448n - 0x20cd77058eec492d944a725bf7a4cf635c8e9c2ab721cf5b5529eec34n;
export const TWIST_ORDER = 2n * P + 2n - CURVE_ORDER;

/** As in field.h: limbs with the lowest first, exactly as the device holds them. */
export type Element = Uint32Array;

/** Stands for x / z. */
export interface Point {
  x: Element;
  z: Element;
}

export type Variant = 'ladder' | 'always_add';

export interface Options {
  randomizePoint: boolean;
  blindBits: number;
  flowCounter: boolean;
  maskedSwap: boolean;
  refuseLowOrder: boolean;
}

const UNPROTECTED: Options = {
  randomizePoint: false,
  blindBits: 0,
  flowCounter: false,
  maskedSwap: false,
  refuseLowOrder: false,
};

/** The times that the loop goes round. */
export function stepCount(blindBits: number): number {
  return blindBits ? 449 + blindBits : 448;
}

/** The bytes of an `x448_random` up to the last that these options read. */
export function randomSize({ randomizePoint, blindBits, maskedSwap }: Options): number {
  if (maskedSwap) return X448_BYTES + 32 + 4 * (stepCount(blindBits) + 1);
  return randomizePoint || blindBits ? X448_BYTES + blindBits / 8 : 0;
}

/** The arguments of `x448_configure`. */
export function settingsOf(options: Options, usesAssembly: boolean): number[] {
  const { randomizePoint, blindBits, flowCounter, maskedSwap, refuseLowOrder } = options;
  return [randomizePoint, blindBits, flowCounter, maskedSwap, refuseLowOrder, usesAssembly].map(Number);
}

export function clamp(key: Uint8Array): Uint8Array {
  return key.map((byte, index) =>
    index === 0 ? byte & 0xfc : index === X448_BYTES - 1 ? byte | 0x80 : byte,
  );
}

export function toElement(value: bigint): Element {
  return Uint32Array.from({ length: LIMBS }, (_, limb) =>
    Number(BigInt.asUintN(32, value >> BigInt(32 * limb))),
  );
}

export function fromElement(limbs: Element): bigint {
  return limbs.reduceRight((value, limb) => (value << 32n) | BigInt(limb), 0n);
}

/** RFC 7748's encoding is the limbs' own bytes. */
export function bytesOf(limbs: Element): Uint8Array {
  return new Uint8Array(limbs.buffer, limbs.byteOffset, limbs.byteLength);
}

export function elementOf(bytes: Uint8Array): Element {
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

type Multiplication = (key: number, input: number, output: number, random: number) => void;

/** As in x448.h, field.h and ladder.c. */
interface Exports extends Record<`x448_${Variant}`, Multiplication> {
  x448_configure(...settings: number[]): void;
  portable_multiply(out: number, a: number, b: number): void;
  portable_square(out: number, a: number): void;
  portable_subtract(out: number, a: number, b: number): void;
  portable_add_multiple(out: number, a: number, b: number, factor: number): void;
  portable_add_subtract(sum: number, difference: number, a: number, b: number): void;
  ladder_step(doubled: number, added: number, difference: number): void;
}

const POINT_BYTES = 2 * X448_BYTES;

/** The devices' own C, running on the host. Its limbs are the assembly's too. */
export class X448 extends Instance<Exports> {
  /** Room for three points. An attack makes millions of calls, so they do not allocate there. */
  private readonly scratch = this.exports.malloc(3 * POINT_BYTES);

  /** Lays the operands side by side, and returns a reader of what `call` leaves in their places. */
  private inPlace(operands: Element[], call: (at: number) => void): (index: number) => Element {
    const limbs = new Uint32Array(this.exports.memory.buffer, this.scratch, operands.length * LIMBS);
    for (const [index, operand] of operands.entries()) limbs.set(operand, index * LIMBS);
    call(this.scratch);
    return (index) => limbs.slice(index * LIMBS, (index + 1) * LIMBS);
  }

  private configure(options: Options): void {
    this.exports.x448_configure(...settingsOf(options, false));
  }

  multiply(a: Element, b: Element): Element {
    return this.inPlace([a, b], (at) => this.exports.portable_multiply(at, at, at + X448_BYTES))(0);
  }

  square(a: Element): Element {
    return this.inPlace([a], (at) => this.exports.portable_square(at, at))(0);
  }

  subtract(a: Element, b: Element): Element {
    return this.inPlace([a, b], (at) => this.exports.portable_subtract(at, at, at + X448_BYTES))(0);
  }

  /** a + factor * b, for a factor below 2^31. */
  addMultiple(a: Element, b: Element, factor: number): Element {
    return this.inPlace([a, b], (at) => this.exports.portable_add_multiple(at, at, at + X448_BYTES, factor))(
      0,
    );
  }

  addSubtract(a: Element, b: Element): { sum: Element; difference: Element } {
    const read = this.inPlace([a, b], (at) =>
      this.exports.portable_add_subtract(at, at + X448_BYTES, at, at + X448_BYTES),
    );
    return { sum: read(0), difference: read(1) };
  }

  /** The ladder's step after its swap: 2p and p + q, where `base` is their difference. */
  ladderStep(p: Point, q: Point, base: Point): { doubled: Point; added: Point } {
    // A product by z = 1 changes no limb, so this serves for a base that is not randomised too.
    this.configure({ ...UNPROTECTED, randomizePoint: true });
    const read = this.inPlace([p.x, p.z, q.x, q.z, base.x, base.z], (at) =>
      this.exports.ladder_step(at, at + POINT_BYTES, at + 2 * POINT_BYTES),
    );
    return { doubled: { x: read(0), z: read(1) }, added: { x: read(2), z: read(3) } };
  }

  /** X448(key, input). `random` has `randomSize(options)` bytes. */
  scalarMultiply(
    key: Uint8Array,
    input: Uint8Array,
    variant: Variant = 'ladder',
    options: Options = UNPROTECTED,
    random: Uint8Array = new Uint8Array(0),
  ): Uint8Array {
    this.configure(options);
    return this.outputOf([key, input, random], X448_BYTES, (keyAt, inputAt, randomAt, outputAt) => {
      this.exports[`x448_${variant}`](keyAt, inputAt, outputAt, randomAt);
    });
  }
}
