// The values that an evaluator gives a call, and the ways in which it changes them.
import { type Call, hasArgument, mixInputs } from '../../../emulator/firmware/call.ts';
import type { Secret } from '../../../emulator/taint/secrets.ts';
import { callsOf, type Experiment, stubSeedSize } from '../../core/experiment.ts';
import { Draws, type Supplies } from '../../victim/draws.ts';

export type Values = Required<Supplies>;

export function valuesOfCall(draws: Draws, index: number): Values {
  const { input, random, key = draws.key, once = draws.once } = draws.forCall(index);
  return { input, random, key, once };
}

/** Each byte once, in an order that spreads the first few far apart. */
const byteFor = (index: number): number => (index * 167) % 256;

export class Variations {
  private readonly calls: Call[];

  private constructor(
    private readonly experiment: Experiment,
    private readonly draws: Draws,
    /** The experiment's own key and fixed input. */
    readonly given: Values,
  ) {
    this.calls = callsOf(experiment);
  }

  static async open(experiment: Experiment): Promise<Variations> {
    const sender = await experiment.device.openSender?.();
    const given = valuesOfCall(new Draws({ ...experiment, inputs: 'fixed' }, sender), 0);
    return new Variations(experiment, new Draws({ ...experiment, inputs: 'random' }, sender), given);
  }

  /** Whether the device takes only some values, which must then be left as they are drawn. */
  hasShape(role: 'key' | 'input'): boolean {
    const { alphabet, shapeKey, checkKey, shapeInput, openSender, checkInput } = this.experiment.device;
    const rules = role === 'key' ? [shapeKey, checkKey] : [shapeInput, openSender, checkInput];
    return alphabet !== undefined || rules.some(Boolean);
  }

  /** All drawn afresh. */
  fresh(index: number): Values {
    const { draws } = this;
    const { input, random } = draws.forCall(index + 1);
    return { input, random, key: draws.keyFor(index + 1), once: draws.onceFor(index + 1) };
  }

  /** The same, except that every other time all the `public:` bytes are one byte, which takes each value in turn. */
  exploring(index: number): Values {
    const fresh = this.fresh(index);
    if (index % 2 === 1 || !hasArgument(this.calls, 'public')) return fresh;
    const uniform = new Uint8Array(fresh.input.length).fill(index === 2 ? 255 : byteFor(index / 2));
    return { ...fresh, input: mixInputs(this.calls, fresh.input, uniform, 'public') };
  }

  /** Random values seldom get past a comparison: so first the other secret, zeros and ones, then each first byte. */
  private likelyToDiffer(role: 'key' | 'input', index: number, base: Values): Uint8Array {
    const bytes = this.fresh(index)[role].slice();
    if (this.hasShape(role)) return bytes;
    const other = role === 'key' ? base.input : base.key;
    if (index === 0) return bytes.map((byte, at) => other[at % other.length] ?? byte);
    if (index < 3) return bytes.fill(index === 1 ? 0 : 255);
    return bytes.fill(byteFor(index), 0, 1);
  }

  /** `base`, with nothing changed but one secret. */
  varying(secret: Secret, index: number, base: Values): Values {
    if (secret === 'key') return { ...base, key: this.likelyToDiffer('key', index, base) };
    if (secret === 'input') return this.withInput(base, this.likelyToDiffer('input', index, base));
    const fresh = this.fresh(index);
    const spliced = (head: Uint8Array, seed: Uint8Array): Uint8Array => {
      const split = head.length - stubSeedSize(this.experiment.device);
      return Uint8Array.from([...head.subarray(0, split), ...seed.subarray(split)]);
    };
    if (secret !== 'stub') return { ...base, [secret]: spliced(fresh[secret], base[secret]) };
    return { ...base, random: spliced(base.random, fresh.random), once: spliced(base.once, fresh.once) };
  }

  /** `base`, with the secret bytes of this input. */
  withInput(base: Values, input: Uint8Array): Values {
    return { ...base, input: mixInputs(this.calls, input, base.input, 'public') };
  }
}
