// A verifier computes the right tag before it compares. So offer it chosen tags for one message, and read the
// right one from the power of each byte's difference. The key is never touched, and its shares do not help.
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import { toHex } from '../../../../../common/hex.ts';
import type { Debugged } from '../../../../core/second-device.ts';
import type { Evidence, PointStep } from '../../../../core/steps.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plotted } from '../../../../techniques/evidence.ts';
import { correlationOf, meanOf, momentsOf } from '../../../../techniques/shapes.ts';
import { FORGED_MESSAGE, isAccepted, NOTHING_FOUND, openVictim } from '../../../pairing/secret.ts';

const NAME = 'verify-leak';
const COMPARISON = 'compare_tags';

const BITS = [0, 1, 2, 3, 4, 5, 6, 7];

/** Rows of a Hadamard matrix: each bit is set in half of these bytes, and any two bits agree in half. */
const OFFERS = Array.from({ length: 16 }, (_, row) =>
  BITS.reduce((byte, bit) => byte | ((weightOfWord(row & (bit + 1)) & 1) << bit), 0),
);

/** Gives each byte's sample of its difference, from a trace in leaked bits. */
function learnComparison(own: Debugged, size: number): (samples: Float32Array) => number[] {
  const period = Math.floor(own.samples.length / size);
  const turns = Array.from({ length: size }, (_, byte) => byte * period);
  const [right = [], offered = []] = own.arrivals[COMPARISON]?.[0]?.peeked ?? [];
  const weights = turns.map((_, byte) => weightOfWord((right[byte] ?? 0) ^ (offered[byte] ?? 0)));
  const fitting = Array.from({ length: own.samples.length - (size - 1) * period }, (_, offset) =>
    correlationOf(
      weights,
      turns.map((turn) => own.samples[turn + offset] ?? 0),
    ),
  );
  const offset = fitting.indexOf(Math.max(...fitting));
  const shape = momentsOf(own, turns.slice(2, -2), period).means;

  return (samples) => {
    // A late trigger turns the shape of a turn round.
    const seen = momentsOf({ samples, scale: 1 }, turns.slice(2, -2), period).means;
    const matches = Array.from(shape, (_, late) =>
      meanOf(seen.map((mean, at) => mean * (shape[(at + late) % period] ?? 0))),
    );
    const late = matches.indexOf(Math.max(...matches));
    return turns.map((turn) => samples[turn + offset - late] ?? 0);
  };
}

function plotBits(changes: Float64Array, middle: number): Evidence {
  return {
    ...plotted(Array.from(changes.subarray(0, 512), (change, bit) => [bit, change, Number(change > middle)])),
    title: 'The first 512 bits of the right tag',
    xName: 'bit of the tag',
    yName: 'power saved by offering a 1 (leaked bits)',
    classNames: ['read as 0', 'read as 1'],
    threshold: middle,
  };
}

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const { target } = context;
  const { bn, study, switches } = await openVictim(context);
  if (!target.verifier)
    throw new UserError(`${NAME} offers tags to a verifier, so it needs a device and not a file.`);
  const verifier = await target.verifier();
  const size = 12 * bn.curve.size;
  const read = learnComparison(
    await study({
      device: 'mac/verifier',
      switches: { level: switches.level ?? '128' },
      takesTrace: true,
      window: COMPARISON,
      functions: [COMPARISON],
      peek: { registers: [0, 1], size },
    }),
    size,
  );

  const message = new TextEncoder().encode(FORGED_MESSAGE);
  const sums = new Float64Array(8 * size);
  const rounds = Math.floor(target.traceCount / (OFFERS.length + 1));
  if (rounds === 0) throw new UserError(`${NAME} makes at least ${OFFERS.length + 1} calls.`);
  for (let round = 1; round <= rounds; round++) {
    const replies = await Promise.all(
      OFFERS.map((offer) => verifier.call(Uint8Array.of(...message, ...new Uint8Array(size).fill(offer)))),
    );
    for (const [row, { samples }] of replies.entries()) {
      for (const [byte, power] of read(samples).entries()) {
        for (const bit of BITS)
          sums[8 * byte + bit] =
            (sums[8 * byte + bit] ?? 0) + (((OFFERS[row] ?? 0) >> bit) & 1 ? -power : power);
      }
    }

    const changes = sums.map((sum) => (2 * sum) / (round * OFFERS.length));
    const middle = meanOf(changes);
    const tag = Uint8Array.from({ length: size }, (_, byte) =>
      BITS.reduce((value, bit) => value | (Number((changes[8 * byte + bit] ?? 0) > middle) << bit), 0),
    );
    const success = await isAccepted(verifier, tag);
    const traces = round * (OFFERS.length + 1);
    yield {
      ...NOTHING_FOUND,
      spent: 'calls',
      guessed: `Each bit of the right tag for “${FORGED_MESSAGE}”, which the verifier computes in every call.`,
      predicted:
        'Offering a 1 makes that byte’s difference one bit lighter if the right bit is 1, and one heavier if it is 0.',
      traces,
      success,
      progress: success ? 1 : round / rounds,
      evidence: [plotBits(changes, middle)],
      secrets: [
        {
          name: 'The first 64 bytes of the tag, as read so far',
          words: toHex(tag.subarray(0, 64)).match(/.{8}/g) ?? [],
        },
      ],
      ...(success && { forgery: { message: FORGED_MESSAGE, tag, accepted: true } }),
      explanation: success
        ? `After ${formatCount(traces)} calls the verifier accepted a tag that the device never made. The key is still secret.`
        : `After ${formatCount(traces)} calls the verifier refuses the best guess. All ${formatCount(8 * size)} bits must be right.`,
    };
    if (success) return;
  }
}
