// The calls on which code must give the right results: random ones, and those that chance would never give.
import { itemAt, upTo } from '../../../common/arrays.ts';
import { clamp } from '../../../common/numbers.ts';
import type { Experiment } from '../../core/experiment.ts';
import { type Values, Variations } from '../../evaluation/taint/values.ts';
import type { Case, TrialOptions } from './types.ts';

/** A test takes about this many cycles, and at most so many calls: enough to meet each entry of a byte's table. */
const TESTED_CYCLES = 2 ** 22;
const MOST_CALLS = 3000;

/** Of a longer input, each turn's near misses are wrong in as many of its bytes. */
const MOST_PLACES = 32;

/** Carries, signs and comparisons go wrong at these. */
const EDGE_BYTES = [0x00, 0x00, 0x00, 0xff, 0xff, 0x80, 0x7f, 0x01];

/** Each turn of a test has so many calls on those, and at least so many random ones. */
const EDGES_IN_TURN = 8;
const LEAST_RANDOM = 32;

const RANDOM = 'a random input';

/** Another value that the device takes. Without an alphabet, `turn` picks the bit that differs. */
function otherThan(byte: number, turn: number, alphabet?: string): number {
  if (!alphabet) return byte ^ (1 << (turn % 8));
  const step = 1 + (turn % (alphabet.length - 1));
  return alphabet.charCodeAt((alphabet.indexOf(String.fromCharCode(byte)) + step) % alphabet.length);
}

/** In turn 0, the first two are wrong in the last byte and in the first. */
function nearMissesOf(right: Values, turn: number, alphabet?: string): Case[] {
  const { input } = right;
  const unit = alphabet ? 'digit' : 'byte';
  const count = Math.min(input.length, MOST_PLACES);
  const places = upTo(count).map((at) => (turn * count + at + input.length - 1) % input.length);
  const wrongAt = (wrong: number[]): Uint8Array =>
    input.map((byte, at) => (wrong.includes(at) ? otherThan(byte, turn, alphabet) : byte));
  const misses: [string, Uint8Array][] = places.map((at) => [
    `an input with only ${unit} ${at + 1} wrong`,
    wrongAt([at]),
  ]);

  // Differences that are added up or XORed together can cancel.
  const partner = turn % input.length;
  for (const at of places.filter((place) => place !== partner)) {
    const pair = `${unit}s ${Math.min(at, partner) + 1} and ${Math.max(at, partner) + 1}`;
    const exchanged = input.with(partner, itemAt(input, at)).with(at, itemAt(input, partner));
    misses.push([`an input with ${pair} wrong`, wrongAt([partner, at])]);
    if (input[at] !== input[partner]) misses.push([`an input with ${pair} exchanged`, exchanged]);
  }
  return misses.map(([description, miss]) => ({
    description,
    values: { ...right, input: miss },
    isNearMiss: true,
  }));
}

export class Cases {
  private drawn = 0;

  private constructor(
    private readonly experiment: Experiment,
    private readonly variations: Variations,
    /** The key and the input that the set-up itself runs on. */
    private readonly given: Values,
  ) {}

  static async open(experiment: Experiment, seed: number): Promise<Cases> {
    const { given } = await Variations.open(experiment);
    return new Cases(experiment, await Variations.open({ ...experiment, seed }), given);
  }

  private readonly draw = (): Values => this.variations.fresh(this.drawn++);

  /** Firmware that we know nothing of may be a check that compares its input with its key. */
  private async aroundRightInput(turn: number): Promise<Case[]> {
    const { device, switches } = this.experiment;
    const values = this.draw();
    const { key } = values;
    const mayCompare = device.own && key.length > 0 && key.length === values.input.length;
    const input = mayCompare ? key : await device.rightInput?.(key, switches);
    if (!input) return [];
    const right = { ...values, input };
    const description = mayCompare ? 'an input that equals the key' : 'the right input';
    return [{ description, values: right }, ...nearMissesOf(right, turn, device.alphabet)];
  }

  private invalid(): Case[] {
    const values = this.draw();
    const inputs = this.experiment.device.invalidInputs?.(values.input) ?? {};
    return Object.entries(inputs).map(([description, input]) => ({
      description,
      values: { ...values, input },
      isInvalid: true,
    }));
  }

  /** Zeros and ones, where the device takes any bytes. */
  private extremes(): Case[] {
    const roles = (['key', 'input'] as const).filter((role) => !this.variations.hasShape(role));
    const names = { key: 'a key', input: 'an input', random: 'random numbers' };
    return [...roles, ...(roles.length === 2 ? (['random'] as const) : [])].flatMap((role) =>
      Object.entries({ zeros: 0, ones: 255 }).flatMap(([name, byte]) => {
        const values = this.draw();
        const extreme = { ...values, [role]: values[role].map(() => byte) };
        return values[role].length > 0
          ? { description: `${names[role]} of all ${name}`, values: extreme }
          : [];
      }),
    );
  }

  /** Such as 00000000, where the device has an alphabet. */
  private repetitions(): Case[] {
    return Array.from(this.experiment.device.alphabet ?? '', (character) => {
      const values = this.draw();
      const input = values.input.map(() => character.charCodeAt(0));
      return { description: `an input of all ${character}s`, values: { ...values, input } };
    });
  }

  /** A key and an input of `EDGE_BYTES`, where the device takes any bytes. */
  private edges(): Case[] {
    const values = this.draw();
    const roles = (['key', 'input'] as const).filter((role) => !this.variations.hasShape(role));
    for (const role of roles)
      values[role] = values[role].map((byte) => itemAt(EDGE_BYTES, byte % EDGE_BYTES.length));
    return roles.length > 0 ? [{ description: 'bytes at the ends of their range', values }] : [];
  }

  /** A call, and then one for each of these inputs, with no reset between them. */
  private inRow(first: Case, inputs: Uint8Array[]): Case[] {
    const later = inputs.map((input, at) => ({
      description: `${at === 0 ? 'a second' : 'a later'} call with no reset before it`,
      values: { ...first.values, input, random: this.draw().random },
      followsLast: true,
    }));
    return [first, ...later];
  }

  private readonly random = (): Case => ({ description: RANDOM, values: this.draw() });

  /** A check gets its right input both before and after wrong ones. */
  private longerRow(first = this.random()): Case[] {
    const { input } = first.values;
    return this.inRow(first, [this.draw().input, input, input, this.draw().input]);
  }

  /** Those that are made however long a call is. */
  async essential(more?: TrialOptions['cases']): Promise<Case[]> {
    const aroundRight = await this.aroundRightInput(0);
    const twoInRow = this.inRow(this.random(), [this.draw().input]);
    return [...twoInRow, ...aroundRight.slice(0, 3), ...this.invalid(), ...(more?.(this.draw) ?? [])];
  }

  /** As many more as there is time for, if a call takes so many cycles. */
  async further(cycles: number): Promise<Case[]> {
    const count = clamp(Math.floor(TESTED_CYCLES / cycles), 0, MOST_CALLS);
    if (count === 0) return [];
    const cases: Case[] = [
      { description: 'the set-up’s own key and input', values: this.given },
      ...this.extremes(),
      ...this.repetitions(),
    ];
    for (let turn = 0; cases.length < count; turn++) {
      const special = await this.aroundRightInput(turn);
      const randoms = upTo(Math.max(LEAST_RANDOM, special.length)).map(this.random);
      const edges = upTo(EDGES_IN_TURN).flatMap(() => this.edges());
      cases.push(...special, ...this.longerRow(special[0]), ...edges, ...randoms);
    }
    return cases.slice(0, count);
  }
}
