// The calls on which code must give the right results: random ones, and those that chance would never give.
import { itemAt, upTo } from '../../../common/arrays.ts';
import { clamp } from '../../../common/numbers.ts';
import type { Experiment } from '../../core/experiment.ts';
import { type Values, Variations } from '../../evaluation/taint/values.ts';
import type { Case, TrialOptions } from './types.ts';

/** A test takes about this many cycles, and at most so many calls: enough to meet each entry of a byte's table. */
const TESTED_CYCLES = 2 ** 22;
const MOST_CALLS = 3000;

/** Of a longer input, near misses are wrong in as many bytes, from its first to its last. */
const MOST_PLACES = 32;

const RANDOM = 'a random input';

/** Another value that the device takes. Without an alphabet, `turn` picks the bit that differs. */
function otherThan(byte: number, turn: number, alphabet?: string): number {
  if (!alphabet) return byte ^ (1 << (turn % 8));
  const step = 1 + (turn % (alphabet.length - 1));
  return alphabet.charCodeAt((alphabet.indexOf(String.fromCharCode(byte)) + step) % alphabet.length);
}

/** The first two are wrong in the last byte and in the first. */
function nearMissesOf(right: Values, turn: number, alphabet?: string): Case[] {
  const { input } = right;
  const unit = alphabet ? 'digit' : 'byte';
  const count = Math.min(input.length, MOST_PLACES);
  const [first = 0, ...later] = upTo(count).map((at) =>
    Math.round((at * (input.length - 1)) / Math.max(1, count - 1)),
  );
  const wrongAt = (places: number[]): Uint8Array =>
    input.map((byte, at) => (places.includes(at) ? otherThan(byte, turn, alphabet) : byte));
  const misses: [string, Uint8Array][] = [...later.slice(-1), first, ...later.slice(0, -1)].map((at) => [
    `an input with only ${unit} ${at + 1} wrong`,
    wrongAt([at]),
  ]);

  // Differences that are added up or XORed together can cancel.
  for (const at of later) {
    const exchanged = input.with(first, itemAt(input, at)).with(at, itemAt(input, first));
    misses.push([`an input with ${unit}s 1 and ${at + 1} wrong`, wrongAt([first, at])]);
    misses.push([`an input with ${unit}s 1 and ${at + 1} exchanged`, exchanged]);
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

  /** Two calls in a row under one key, where the first may change what the device keeps. */
  private session(): Case[] {
    const { device, switches } = this.experiment;
    const first = this.draw();
    const { input, random } = this.draw();
    const second = device.keeps?.(switches).length
      ? { description: 'a second call in a row', values: { ...first, input, random }, followsLast: true }
      : { description: RANDOM, values: this.draw() };
    return [{ description: RANDOM, values: first }, second];
  }

  /** Those that are made however long a call is. */
  async essential(more?: TrialOptions['cases']): Promise<Case[]> {
    const aroundRight = await this.aroundRightInput(0);
    return [...this.session(), ...aroundRight.slice(0, 3), ...this.invalid(), ...(more?.(this.draw) ?? [])];
  }

  /** As many more as there is time for, if a call takes so many cycles. */
  async further(cycles: number): Promise<Case[]> {
    const count = clamp(Math.floor(TESTED_CYCLES / cycles), 0, MOST_CALLS);
    if (count === 0) return [];
    const cases = [{ description: 'the set-up’s own key and input', values: this.given }, ...this.extremes()];
    for (let turn = 0; cases.length < count; turn++) {
      const special = await this.aroundRightInput(turn);
      const randomCount = Math.max(1, special.length);
      cases.push(...special, ...upTo(randomCount).map(() => ({ description: RANDOM, values: this.draw() })));
    }
    return cases.slice(0, count);
  }
}
