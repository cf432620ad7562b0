// The challenger of both papers' security games. It holds the key, and runs the schemes' own C on the host. There is no
// trace here: the player is given the output of a leakage function for each half, and nothing else of the state.
import { bytesToNumberLE, equalBytes, numberToBytesLE } from '@noble/curves/utils.js';
import { itemAt } from '../../../../common/arrays.ts';
import { UserError } from '../../../../common/errors.ts';
import type { Bn } from '../../../../wasm/crypto/bn/bn.ts';
import { type Curve, curveAt } from '../../../../wasm/crypto/bn/curves.ts';
import type { Device } from '../../../core/device.ts';
import type { Experiment } from '../../../core/experiment.ts';
import { Draws } from '../../../victim/draws.ts';
import { isPlayable, openBn, pointBits, splitPoint } from '../firmware.ts';

/** All that one half computes on, and so all that its leakage function sees. Points are as `packed` gives them. */
export interface HalfView {
  /** The share before this query's refresh and after it, and the point that was added. */
  share: bigint;
  next: bigint;
  step: bigint;
  /** The number whose multiple of the generator is the first half's step. Only BEG-KEM has one: elsewhere it is 0. */
  scalar: bigint;
  /** The call's message or ciphertext, as one number with its first byte lowest. */
  input: bigint;
  /** The first half's pairing, which it hands to the second half. It is in GT, and is read like the input. */
  partial: bigint;
  /** The query's number, from 0. */
  query: number;
  lambda: number;
}

export interface Leakage {
  leak(view: HalfView): bigint | Promise<bigint>;
  /** The most min-entropy that it can take from a point, where that is known. */
  loss?(curve: Curve, lambda: number): number;
}

/** Whether λ bounds the length of a function's output, or the min-entropy that it takes. */
export type Bound = 'length' | 'entropy';

export interface Round {
  input: Uint8Array;
  output: Uint8Array;
  /** One for each half. Null where the function was refused. */
  leaks: (bigint | null)[];
}

export interface Challenge {
  ciphertext: Uint8Array;
  /** Its key, or a random one. */
  candidate: Uint8Array;
}

/** The moves so far, as JSON. With the game's rules, they are all that is needed to take it up again. */
export interface Moves {
  /** The leak of each round and half, in hex. */
  leaks: (string | null)[][];
  challenges: number;
  /** The last challenge has not been answered. */
  isPending: boolean;
}

const VARIANTS: Partial<Record<string, 'beg' | 'plus'>> = { 'kem/beg': 'beg', 'kem/beg-plus': 'plus' };

/** Challenges take their random numbers from calls that no query reaches. */
const FIRST_CHALLENGE = 2 ** 30;

export function packed(point: Uint8Array): bigint {
  const { curve, x, sign } = splitPoint(point);
  return x | (sign >> BigInt(8 * curve.size - pointBits(curve)));
}

export function unpacked(curve: Curve, number: bigint): Uint8Array {
  const top = pointBits(curve) - 1;
  const sign = (number >> BigInt(top)) & 1n;
  return numberToBytesLE(BigInt.asUintN(top, number) | (sign << BigInt(8 * curve.size - 1)), curve.size);
}

export class Game {
  readonly rounds: Round[] = [];
  readonly curve: Curve;
  readonly halves: number;
  /** Only a KEM has one. */
  readonly publicKey: Uint8Array | null;
  private challenges = 0;
  private pending?: Challenge & { isReal: boolean };

  private constructor(
    readonly device: Device,
    readonly lambda: number,
    readonly bound: Bound,
    private readonly bn: Bn,
    private readonly draws: Draws,
  ) {
    this.curve = bn.curve;
    this.halves = device.keeps ? 2 : 1;
    bn.install(draws.key, device.keeps ? draws.once : draws.randomFor(0));
    this.publicKey = device.kind === 'kem' ? bn.publish(draws.key) : null;
  }

  /** The experiment gives the scheme, its switches, its key and its random numbers. */
  static async open(experiment: Experiment, lambda: number, bound: Bound = 'length'): Promise<Game> {
    const { device } = experiment;
    const curve = curveAt(experiment.switches);
    if (!isPlayable(device)) throw new UserError('The game is played against the MAC or one of the KEMs.');
    if (!Number.isInteger(lambda) || lambda < 0 || lambda > pointBits(curve))
      throw new UserError(`λ must be a whole number of bits from 0 to ${pointBits(curve)}.`);
    const bn = await openBn(curve);
    bn.configure(experiment.switches);
    return new Game(device, lambda, bound, bn, new Draws(experiment));
  }

  /** What each half holds. This is for the view that reveals it, and is no move of the game. */
  peek(): bigint[] {
    return (this.halves === 2 ? this.bn.shares() : [this.draws.key]).map(packed);
  }

  /** Why the rules do not allow this function, as far as that shows before it runs. */
  objectionTo(leakage: Leakage): string | undefined {
    if (this.bound === 'length') return undefined;
    const loss = leakage.loss?.(this.curve, this.lambda);
    if (loss === undefined)
      return 'Nobody knows how much min-entropy a typed function takes. Choose a listed one.';
    return loss > this.lambda
      ? `It can take ${loss.toFixed(1)} bits of min-entropy, and λ is ${this.lambda}.`
      : undefined;
  }

  allows(leak: bigint): boolean {
    return leak >= 0n && (this.bound === 'entropy' || leak >> BigInt(this.lambda) === 0n);
  }

  /** Null if there is no function, or it fails, or its output is too long. */
  private async leakOf(leakage: Leakage | undefined, view: HalfView): Promise<bigint | null> {
    try {
      const leak = await leakage?.leak(view);
      return leak !== undefined && this.allows(leak) ? leak : null;
    } catch {
      return null;
    }
  }

  private compute(seed: Uint8Array): Pick<Round, 'input' | 'output'> {
    const { bn, device, rounds } = this;
    if (device.kind === 'mac') {
      const input = new TextEncoder().encode(`message ${rounds.length}`);
      return { input, output: bn.tag(device.keeps ? 'shared' : 'plain', input, seed) };
    }
    const input = bn.ciphertext(new Uint8Array(Uint32Array.of(rounds.length, 0, 0, 0, 0, 0, 0, 0).buffer));
    return { input, output: bn.decapsulate(VARIANTS[device.name] ?? 'plain', input, seed) };
  }

  /** The MAC pairs its share before the refresh, and the KEMs after it. */
  private firstPairing(input: Uint8Array, share: bigint, next: bigint): bigint {
    const { bn, curve } = this;
    const value =
      this.device.kind === 'mac'
        ? bn.pair(unpacked(curve, share), bn.hashToG2(input))
        : bn.pair(unpacked(curve, next), input);
    if (!value) throw new Error('A share is not a point of the curve.');
    return bytesToNumberLE(value);
  }

  /**
   * One call of the device, with a function for each half. One that fails or passes its bound gives nothing, and
   * the reason is kept back, since that could spell out the share. The call is made all the same.
   */
  async query(functions: Leakage[]): Promise<Round> {
    if (this.challenges > 0)
      throw new UserError('The queries end at the first challenge. Start a new game for more.');
    const objection = functions.map((leakage) => this.objectionTo(leakage)).find(Boolean);
    if (objection) throw new UserError(objection);

    const { bn, lambda, curve } = this;
    const query = this.rounds.length;
    const before = this.peek();
    const seed = this.draws.randomFor(query);
    const round: Round = { ...this.compute(seed), leaks: [] };
    this.rounds.push(round);
    const after = this.peek();
    const seenByBoth = {
      scalar: VARIANTS[this.device.name] === 'beg' ? bytesToNumberLE(bn.refreshScalar(seed)) : 0n,
      input: bytesToNumberLE(round.input),
      partial: this.firstPairing(round.input, itemAt(before, 0), itemAt(after, 0)),
      query,
      lambda,
    };
    for (const [half, next] of after.entries()) {
      const share = itemAt(before, half);
      const step = packed(
        bn.add(unpacked(curve, next), bn.negate(unpacked(curve, share))) ?? new Uint8Array(curve.size),
      );
      round.leaks.push(await this.leakOf(functions[half], { share, next, step, ...seenByBoth }));
    }
    return round;
  }

  /** Whether the verifier accepts this as a forgery. */
  forge(message: Uint8Array, tag: Uint8Array): boolean {
    if (this.rounds.some(({ input }) => equalBytes(input, message)))
      throw new UserError(
        'The device has tagged that message, so a tag for it is no forgery. Choose another.',
      );
    return tag.length === 12 * this.curve.size && this.bn.verify(message, tag, this.draws.randomFor(0));
  }

  challenge(): Challenge {
    const { bn, publicKey } = this;
    const draw = (part: number): Uint8Array =>
      this.draws.randomFor(FIRST_CHALLENGE + 3 * this.challenges + part);
    const real = publicKey && bn.encapsulate(publicKey, draw(0));
    const other = publicKey && bn.encapsulate(publicKey, draw(1));
    if (!real || !other) throw new UserError('Only a KEM gives challenges.');
    const isReal = bytesToNumberLE(draw(2)) % 2n === 1n;
    this.challenges++;
    const challenge = { ciphertext: real.ciphertext, candidate: (isReal ? real : other).key };
    this.pending = { ...challenge, isReal };
    return challenge;
  }

  /** The latest challenge, until it is answered. */
  get openChallenge(): Challenge | undefined {
    return this.pending && { ciphertext: this.pending.ciphertext, candidate: this.pending.candidate };
  }

  /** Whether that is the right answer to the latest challenge, which can be answered once. */
  decide(isReal: boolean): boolean {
    const { pending } = this;
    if (pending === undefined) throw new UserError('Ask for a challenge first.');
    this.pending = undefined;
    return isReal === pending.isReal;
  }

  get moves(): Moves {
    return {
      leaks: this.rounds.map(({ leaks }) => leaks.map((leak) => leak?.toString(16) ?? null)),
      challenges: this.challenges,
      isPending: this.pending !== undefined,
    };
  }

  /** Brings a new game to where one with the same rules and seed stood. No leakage function runs again. */
  async replay({ leaks, challenges, isPending }: Moves): Promise<void> {
    for (const round of leaks) {
      const made = await this.query([]);
      made.leaks = round.map((hex) => (hex === null ? null : BigInt(`0x${hex}`)));
    }
    this.challenges = challenges - Number(isPending);
    if (isPending) this.challenge();
  }
}
