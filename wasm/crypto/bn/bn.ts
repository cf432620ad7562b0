import { Instance } from '../../instance.ts';
import { type Curve, SAMPLERS } from './curves.ts';

/** Whose refresh of the shares. */
export type Scheme = 'mac' | 'beg' | 'plus';

/** a y + b x w + c w^3, as in pairing.c. Each part is the limbs of its real half, and then of its imaginary one. */
export type Line = Record<'a' | 'b' | 'c', Uint32Array>;

/** Each takes pointers, and some return a truth value. */
type Exports = Record<
  | `${Scheme}_refresh`
  | `mac_${'configure' | 'sampler'}`
  | `kem_${'publish' | 'ciphertext' | 'encapsulate' | 'generate' | 'plain' | 'beg' | 'plus'}`
  | `mac_${'plain' | 'shared' | 'verify'}`
  | `install_${'key' | 'shares' | 'public_key'}`
  | `${'pair' | 'add' | 'encode' | 'g2_from' | 'g2_to'}_bytes`
  | `${'tangent' | 'chord'}_step`
  | 'pairing_configure'
  | 'locate_shares'
  | 'read_shares'
  | 'read_refresh_scalar'
  | 'multiply_generator'
  | 'hash_to_g2'
  | 'g2_psi'
  | 'fp_from_bytes'
  | 'fp_subtract',
  (...args: number[]) => number
>;

/**
 * The devices' own C, running on the host: the other party, and the attacker's predictions. Points and values
 * are mcl's bytes. Null stands for an operand that was refused. Like a device, it holds the key last installed.
 */
export class Bn extends Instance<Exports> {
  private readonly size: number;

  constructor(
    module: WebAssembly.Module,
    readonly curve: Curve,
  ) {
    super(module);
    this.size = curve.size;
  }

  /** The output is so many elements of the field, and its pointer comes after those of the inputs. */
  private compute(
    inputs: Uint8Array[],
    elements: number,
    call: (...pointers: number[]) => unknown,
  ): Uint8Array {
    return this.outputOf(inputs, elements * this.size, call);
  }

  private attempt(
    inputs: Uint8Array[],
    elements: number,
    call: (...pointers: number[]) => number,
  ): Uint8Array | null {
    const output = new Uint8Array(elements * this.size);
    return this.with(inputs, [output], call) ? output : null;
  }

  pair(left: Uint8Array, right: Uint8Array): Uint8Array | null {
    return this.attempt([left, right], 12, this.exports.pair_bytes);
  }

  add(left: Uint8Array, right: Uint8Array): Uint8Array | null {
    return this.attempt([left, right], 1, this.exports.add_bytes);
  }

  negate(point: Uint8Array): Uint8Array {
    return point.map((byte, index) => (index === this.size - 1 ? byte ^ 0x80 : byte));
  }

  /** [k]G1, and the limbs of the Z^2 that double-and-add ends with. */
  multiplyGenerator(k: bigint): { point: Uint8Array; zSquared: Uint32Array } {
    const limbs = Uint32Array.from({ length: this.curve.limbCount + 1 }, (_, limb) =>
      Number(BigInt.asUintN(32, k >> BigInt(32 * limb))),
    );
    const point = new Uint8Array(this.size);
    const zSquared = new Uint8Array(this.size);
    this.with([new Uint8Array(limbs.buffer)], [point, zSquared], this.exports.multiply_generator);
    return { point, zSquared: new Uint32Array(zSquared.buffer) };
  }

  /** Fouque and Tibouchi's encoding: bare, or with a seed for the KEM's blinding. */
  encode(t: Uint8Array, seed?: Uint8Array): Uint8Array | null {
    return this.attempt([t, seed ?? t], 1, (...pointers) =>
      this.exports.encode_bytes(...pointers, Number(!!seed)),
    );
  }

  /** A point of G2 as the device holds it, for `lines`. */
  private hashed(message: Uint8Array): Uint8Array {
    return this.compute([message], 4, (at, out) => this.exports.hash_to_g2(out, at, message.length));
  }

  hashToG2(message: Uint8Array): Uint8Array {
    return this.compute([this.hashed(message)], 2, (point, out) => this.exports.g2_to_bytes(out, point));
  }

  /** The lines of Miller's loop, in order, for a message or a ciphertext. There are none for one that is refused. */
  *lines(input: Uint8Array, isMessage: boolean): Generator<Line, void> {
    const { size, exports } = this;
    const q = isMessage
      ? this.hashed(input)
      : this.attempt([input], 4, (at, out) => exports.g2_from_bytes(out, at));
    if (!q) return;
    const one = this.compute([new Uint8Array(size).fill(1, 0, 1)], 1, (at, out) =>
      exports.fp_from_bytes(out, at),
    );
    const running = Uint8Array.of(...q, ...one, ...new Uint8Array(size));
    const step = (addend?: Uint8Array): Line => {
      const line = new Uint8Array(6 * size);
      this.with([running, addend ?? q], [line, running], (from, other, out, to) => {
        new Uint8Array(exports.memory.buffer).copyWithin(to, from, from + running.length);
        return addend ? exports.chord_step(out, to, other) : exports.tangent_step(out, to);
      });
      const part = (index: number): Uint32Array => new Uint32Array(line.buffer, 2 * index * size, size / 2);
      return { a: part(0), b: part(1), c: part(2) };
    };

    for (const bit of (-6n * this.curve.u - 2n).toString(2).slice(1)) {
      yield step();
      if (bit === '1') yield step(q);
    }
    const psi = (point: Uint8Array): Uint8Array =>
      this.compute([point], 4, (at, out) => exports.g2_psi(out, at));
    this.negateY(running);
    yield step(psi(q));
    yield step(this.negateY(psi(psi(q))));
  }

  private negateY(point: Uint8Array): Uint8Array {
    for (const half of [2, 3].map((index) => point.subarray(index * this.size, (index + 1) * this.size)))
      half.set(
        this.compute([new Uint8Array(this.size), half], 1, (zero, y, out) =>
          this.exports.fp_subtract(out, zero, y),
        ),
      );
    return point;
  }

  /** Takes the switches of a device. */
  configure({ sampler = 'random-x', blindSampler, randomizeLoop, blindPoint }: Record<string, string>): void {
    this.exports.mac_configure(SAMPLERS.indexOf(sampler), Number(blindSampler === 'true'));
    this.exports.pairing_configure(Number(randomizeLoop === 'true'), Number(blindPoint === 'true'));
  }

  drawPoint(seed: Uint8Array): Uint8Array {
    return this.compute([seed], 1, (at, out) => this.exports.mac_sampler(out, at));
  }

  /** Installs the key whole, and as two shares. */
  install(key: Uint8Array, seed: Uint8Array): boolean {
    return !!this.with(
      [key, seed],
      [],
      (at, from) => this.exports.install_key(at) && this.exports.install_shares(at, from),
    );
  }

  shares(): [Uint8Array, Uint8Array] {
    const both = this.compute([], 2, this.exports.read_shares);
    return [both.slice(0, this.size), both.slice(this.size)];
  }

  /** The t by which a call of BEG-KEM with this seed refreshes, with its lowest byte first. */
  refreshScalar(seed: Uint8Array): Uint8Array {
    return this.compute([seed], 1, this.exports.read_refresh_scalar);
  }

  /** What a call with this seed makes of the shares, as they lie in a device's memory. */
  refresh(scheme: Scheme, stored: Uint8Array, seed: Uint8Array): Uint8Array {
    const place = (): Uint8Array =>
      new Uint8Array(this.exports.memory.buffer, this.exports.locate_shares(), stored.length);
    place().set(stored);
    this.with([seed], [], this.exports[`${scheme}_refresh`]);
    return place().slice();
  }

  tag(variant: 'plain' | 'shared', message: Uint8Array, seed: Uint8Array): Uint8Array {
    return this.compute([message, seed], 12, (at, from, out) =>
      this.exports[`mac_${variant}`](at, message.length, out, from),
    );
  }

  verify(message: Uint8Array, tag: Uint8Array, seed: Uint8Array): boolean {
    const [verdict] = this.compute([Uint8Array.of(...message, ...tag), seed], 1, (at, from, out) =>
      this.exports.mac_verify(at, message.length, out, from),
    );
    return verdict === 1;
  }

  /** All zeros for a ciphertext that is refused. */
  decapsulate(variant: 'plain' | 'beg' | 'plus', ciphertext: Uint8Array, seed: Uint8Array): Uint8Array {
    return this.compute([ciphertext, seed], 12, (at, from, out) =>
      this.exports[`kem_${variant}`](at, out, from),
    );
  }

  /** Installs the shares of [x]G1, and returns the public key. */
  generate(x: Uint8Array, seed: Uint8Array): Uint8Array {
    return this.compute([x, seed], 12, (at, from, out) => this.exports.kem_generate(at, out, from));
  }

  publish(key: Uint8Array): Uint8Array | null {
    return this.attempt([key], 12, this.exports.kem_publish);
  }

  /** The seed is the first bytes. */
  ciphertext(seed: Uint8Array): Uint8Array {
    return this.compute([seed], 2, (at, out) => this.exports.kem_ciphertext(out, at));
  }

  encapsulate(publicKey: Uint8Array, seed: Uint8Array): { ciphertext: Uint8Array; key: Uint8Array } | null {
    if (!this.with([publicKey], [], this.exports.install_public_key)) return null;
    const ciphertext = new Uint8Array(2 * this.size);
    const key = new Uint8Array(12 * this.size);
    this.with([seed], [ciphertext, key], (from, ...outputs) =>
      this.exports.kem_encapsulate(...outputs, from),
    );
    return { ciphertext, key };
  }
}
