// From products to a key: searches for each secret's limbs, shows the work, and tests what they add up to.
import { numberToBytesLE } from '@noble/curves/utils.js';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import { fromWords } from '../../../common/numbers.ts';
import type { Range } from '../../../common/range.ts';
import type { Bn } from '../../../wasm/crypto/bn/bn.ts';
import { hasPointAt } from '../../../wasm/crypto/bn/curves.ts';
import type { Evidence, PointStep } from '../../core/steps.ts';
import { correlationNeeded, evidenceNeeded } from '../../statistics/chance.ts';
import type { LimbReport, Products } from '../../statistics/limbs.ts';
import { type Method, plot, type PlotAxes, type PlotPoint, pointStep } from '../../techniques/evidence.ts';
import { meanOf } from '../../techniques/vectors.ts';
import { divide } from '../curves/affine.ts';
import { type Multiplier, type Observation, productsOf } from './multiplier.ts';
import { keyTestOf, type PairingContext, useKey } from './secret.ts';

/** The search gives up at a limb whose best guess has less than this share of a right one's correlation. */
const LEAST_SHARE = 0.6;

/** Chance gives the best of a limb's guesses a correlation of about this many standard errors. */
const CHANCE_Z = 5.5;

/** What a limb must show to be more than the luckiest of all its values. */
const LIMB_EVIDENCE = evidenceNeeded(2 ** 32, 1e-3);

/** Of a secret's candidates, this many are tried in a key. */
const TRIED = 3;

/** With a smaller correlation than this, the second device has not shown where the words leak. */
const FAINTEST = 0.1;

/** The traces for each secret at which the search is tried. */
const STAGES = [10, 20, 30, 45, 70, 100, 150, 250, 500, 1000, 2000, 5000, 1e4, 2e4, 5e4, 1e5];

/** A coordinate of a secret point, with the products that it was seen in. */
export interface Coordinate {
  name: string;
  observations: Observation[];
  /** What the latest search found at each limb. */
  reports?: LimbReport[];
  products?: Products;
}

/** A point's x, and the limbs that it came from. */
interface Candidate {
  x: bigint;
  guesses: [Coordinate, number[]][];
}

/** The sums of one candidate from each list, with either sign of each y. */
function* keysFrom(
  bn: Bn,
  [candidates = [], ...others]: Candidate[][],
): Generator<{ key: Uint8Array } & Pick<Candidate, 'guesses'>> {
  for (const { x, guesses } of candidates) {
    const point = numberToBytesLE(x, bn.curve.size);
    for (const signed of [point, bn.negate(point)]) {
      if (others.length === 0) yield { key: signed, guesses };
      for (const rest of keysFrom(bn, others)) {
        const key = bn.add(signed, rest.key);
        if (key) yield { key, guesses: [...guesses, ...rest.guesses] };
      }
    }
  }
}

/** A limb that has not been searched has no leader, and no correlation. */
const leadOf = (report?: LimbReport): number => report?.leaders[0]?.correlation ?? 0;

export class PointSearch {
  /** Shown before the search's own plots. */
  readonly evidence: Evidence[] = [];
  private latest?: Coordinate;
  private confirmed?: Map<Coordinate, number[]>;

  constructor(
    private readonly pairing: PairingContext,
    private readonly multiplier: Multiplier,
    private readonly method: Method,
    readonly secrets: Coordinate[],
  ) {}

  private isLost({ reports = [] }: Coordinate): boolean {
    return reports.some((report) => leadOf(report) <= LEAST_SHARE * this.multiplier.expected);
  }

  /** Whether its limbs correlate better than chance would let them. Products with one factor count once. */
  private isLikely(secret: Coordinate): boolean {
    const { reports = [], products } = secret;
    const needed = correlationNeeded(LIMB_EVIDENCE, new Set(products?.known).size);
    return !this.isLost(secret) && needed < 1 && meanOf(reports.map(leadOf)) > needed;
  }

  private plots({ name, reports = [], products }: Coordinate): Evidence[] {
    const guesses = reports.flatMap(({ leaders }, limb) =>
      leaders.map(({ correlation }, place): PlotPoint => [limb, correlation, Number(place === 0)]),
    );
    const guessAxes: PlotAxes = {
      title: `The best guesses at each limb of ${name}`,
      xName: 'limb (from the lowest)',
      yName: 'correlation',
      classNames: ['the others that are kept', 'the leader'],
      xRange: [0, this.pairing.bn.curve.limbCount - 1],
      threshold: LEAST_SHARE * this.multiplier.expected,
    };
    const limb = reports.length - 1;
    const measured = itemAt((products as Products).lows, limb);
    const pairs = Array.from(itemAt(reports, limb).predicted.slice(0, 500), (weight, at): PlotPoint => [
      weight,
      itemAt(measured, at),
      0,
    ]);
    const pairAxes = {
      title: `The leader at limb ${limb}`,
      xName: 'predicted weight (bits)',
      yName: 'measured weight (bits)',
      classNames: ['one product'],
    };
    return [plot(guessAxes, guesses), plot(pairAxes, pairs)];
  }

  step(traces: number, explanation: string, progress = 1): PointStep {
    const { secrets, latest } = this;
    const limbsOf = (secret: Coordinate): number[] =>
      this.confirmed?.get(secret) ??
      (this.isLikely(secret) ? (secret.reports?.at(-1)?.leaders[0]?.limbs ?? []) : []);
    return pointStep(this.method, traces, explanation, {
      progress,
      secrets: secrets.map((secret) => ({
        name: `The limbs of ${secret.name} in Montgomery form, from the lowest`,
        words: upTo(this.pairing.bn.curve.limbCount).map(
          (limb) => limbsOf(secret)[limb]?.toString(16).padStart(8, '0') ?? null,
        ),
      })),
      findings: secrets.map(({ name, observations, reports = [] }) => ({
        secret: name,
        products: observations.length,
        correlation: reports.length > 0 ? Math.min(...reports.map(leadOf)) : 0,
        expected: this.multiplier.expected,
      })),
      evidence: [...this.evidence, ...(latest?.reports?.length ? this.plots(latest) : [])],
    });
  }

  private async *search(
    secret: Coordinate,
    traces: number,
    progress: number,
  ): AsyncGenerator<PointStep, void> {
    const { observations, name } = secret;
    const reports: LimbReport[] = [];
    secret.reports = reports;
    this.latest = secret;
    if (observations.length < 3) return;
    secret.products = productsOf(observations, this.pairing.bn.curve.limbCount);
    for await (const report of this.pairing.statistics.limbs(secret.products)) {
      reports.push(report);
      const lead = `Over ${formatCount(observations.length)} products, the best guess at limb ${reports.length - 1} of ${name} has a correlation of ${leadOf(report).toFixed(2)}.`;
      if (this.pairing.pace === 'watched') yield this.step(traces, lead, progress);
      if (this.isLost(secret)) return;
    }
  }

  /** The x that each surviving guess gives: over a guess at `divisor`, or else out of Montgomery form. */
  candidates(secret: Coordinate, divisor?: Coordinate): Candidate[] {
    const { curve } = this.pairing.bn;
    const guessesAt = (each: Coordinate): Candidate[] =>
      (this.isLost(each) ? [] : (each.reports?.at(-1)?.leaders ?? []))
        .map(({ limbs }): Candidate => ({ x: fromWords(limbs), guesses: [[each, limbs]] }))
        .filter(({ x }) => x > 0n && x < curve.p);
    const divisors = divisor
      ? guessesAt(divisor).slice(0, 2)
      : [{ x: 2n ** BigInt(8 * curve.size) % curve.p, guesses: [] }];
    return guessesAt(secret)
      .flatMap(({ x, guesses }) =>
        divisors.map((each) => ({
          x: divide(x, each.x, curve.p),
          guesses: [...guesses, ...each.guesses],
        })),
      )
      .filter(({ x }) => hasPointAt(curve, x))
      .slice(0, TRIED);
  }

  /** Searches with the products so far. It returns the last step if the `shares` add up to the key. */
  async *attempt(
    traces: number,
    progress: number,
    shares = (): Candidate[][] => this.secrets.map((secret) => this.candidates(secret)),
  ): AsyncGenerator<PointStep, PointStep | null> {
    for (const secret of this.secrets) yield* this.search(secret, traces, progress);
    const lists = shares();
    const test = keyTestOf(this.pairing, traces);
    for (const { key, guesses } of keysFrom(this.pairing.bn, lists)) {
      const isKey = await test(key);
      if (!isKey) continue;
      this.confirmed = new Map(guesses);
      const { use, ...used } = await useKey(this.pairing, key);
      const spent = traces === 1 ? 'One trace' : `${formatCount(traces)} ${this.method.spent}`;
      const found = lists.length > 1 ? 'both shares, and their sum is the key' : 'the secret point';
      return { ...this.step(traces, `${spent} gave ${found}. ${use}`), ...used, key, confirmed: true };
    }
    return null;
  }

  /** Why the latest attempt failed. `hidden` says what it means if noise is not the reason. */
  whyNot(hidden: string): string {
    const { expected } = this.multiplier;
    const count = Math.min(...this.secrets.map(({ observations }) => observations.length));
    const lost = this.secrets.find((secret) => !this.isLikely(secret));
    if (count === 0)
      return 'The traces hold no product with a known factor. Is the window right, and the input valid?';
    if (expected < FAINTEST)
      return 'Even on a second device, no sample follows the weights of the words of a product.';
    if (CHANCE_Z / Math.sqrt(count) > 0.7 * expected)
      return `${formatCount(count)} products are too few at this noise: chance gives wrong guesses as much correlation as the right one.`;
    if (!lost) return 'Each limb had a likely guess, but together they do not give the key.';
    return `No guess stands out. The best has a correlation of ${leadOf(lost.reports?.at(-1)).toFixed(2)}, where a right one has ${expected.toFixed(2)} on a second device. ${hidden}`;
  }

  /** Takes more and more traces, as many for each secret, until they give the key. */
  async *acrossTraces(
    take: (range: Range) => Promise<void>,
    hidden: string,
  ): AsyncGenerator<PointStep, void> {
    const { target, pace } = this.pairing;
    const { length } = this.secrets;
    const most = Math.floor(target.traceCount / length);
    let from = 0;
    for (const to of [...STAGES.filter((stage) => pace !== 'all' && stage < most), most]) {
      await take({ from, to });
      const ending = yield* this.attempt(length * to, Math.min(0.99, to / most));
      yield ending ?? this.step(length * to, this.whyNot(hidden), to / most || 1);
      if (ending) return;
      from = to;
    }
  }
}
