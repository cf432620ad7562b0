// The fixed values of the report's leakage tests. One would not do: a byte of a fixed key has the mean weight of
// random ones about one time in four, and then a bare load of it passes.
import { toHex } from '../../../../common/hex.ts';
import { hasArgument, mixInputs } from '../../../../emulator/firmware/call.ts';
import type { SecretArgument } from '../../../../emulator/taint/secrets.ts';
import { callsOf, type Experiment } from '../../../core/experiment.ts';
import type { Work } from '../../../workers/work.ts';
import type { Follower } from '../../taint/follower.ts';
import type { Variations } from '../../taint/values.ts';

const LEAST_ROUNDS = 4;
const MOST_ROUNDS = 8;

/** The second round's secret is made of this byte, which is far from the mean. Code may rightly refuse a key of zeros. */
const LIGHT_BYTE = 0x01;

const FOLLOWED_CYCLES = 2 ** 22;
const LEAST_FOLLOWED = 8;
const MOST_FOLLOWED = 512;

/** Inputs whose `public:` bytes between them reach all the code that was found. None if there are no such bytes. */
export function* findCoveringInputs(follower: Follower, variations: Variations): Work<Uint8Array[]> {
  const { plain, tracker } = follower;
  if (!hasArgument(plain.program.calls, 'public')) return [];
  const found: { input: Uint8Array; gain: number }[] = [];
  let values = variations.given;
  for (
    let index = 0, cycles = 0;
    index < MOST_FOLLOWED && (index < LEAST_FOLLOWED || cycles < FOLLOWED_CYCLES);
    index++
  ) {
    const known = tracker.ranCount;
    const { ending, window, secretsRead } = yield* follower.follow(values);
    const gain = tracker.ranCount - known;
    if (gain > 0 && ending.crash === null && secretsRead.length > 0)
      found.push({ input: values.input, gain });
    cycles += window.to;
    values = variations.exploring(index);
  }
  return found
    .toSorted((a, b) => b.gain - a.gain)
    .slice(0, MOST_ROUNDS)
    .map(({ input }) => input);
}

/** The first round has the experiment's own values. Later ones keep whatever the user gave, unless it is the secret. */
export function roundsOf(
  experiment: Experiment,
  secret: SecretArgument,
  variations: Variations,
  coveringInputs: Uint8Array[],
): Experiment[] {
  const calls = callsOf(experiment);
  const { given } = variations;
  const hexOf = (bytes: Uint8Array): string | null => (bytes.length > 0 ? toHex(bytes) : null);

  return Array.from({ length: Math.max(LEAST_ROUNDS, coveringInputs.length) }, (_, round) => {
    const fixedValue = (role: 'key' | 'input'): Uint8Array => {
      if (round === 0 || (role !== secret && experiment[role] !== null)) return given[role];
      const drawn = variations.fresh(round)[role];
      return round === 1 && role === secret && !variations.hasShape(role)
        ? drawn.map(() => LIGHT_BYTE)
        : drawn;
    };
    const withPublic = coveringInputs[round % coveringInputs.length] ?? given.input;
    return {
      ...experiment,
      inputs: `fixed-vs-random-${secret}`,
      seed: (experiment.seed + round) % (Number.MAX_SAFE_INTEGER + 1),
      key: hexOf(fixedValue('key')),
      input: hexOf(mixInputs(calls, fixedValue('input'), withPublic, 'public')) ?? experiment.input,
    };
  });
}
