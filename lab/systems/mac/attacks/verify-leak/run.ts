// A verifier computes the right tag before it compares. So offer it chosen tags for one message, and read the
// right one from the power of each byte's difference. The key is never touched, and its shares do not help.
import { itemAt, upTo } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import { toHex } from '../../../../../common/hex.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import type { Debugged } from '../../../../core/second-device.ts';
import type { Evidence, PointStep } from '../../../../core/steps.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import { requireDevice } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { type Method, plot, pointStep } from '../../../../techniques/evidence.ts';
import { momentsOf } from '../../../../techniques/shapes.ts';
import { correlate, indexOfGreatest, meanOf } from '../../../../techniques/vectors.ts';
import { FORGED_MESSAGE, hexWords, isAccepted, openPairing } from '../../../pairing/secret.ts';

const METHOD: Method = {
  spent: 'calls',
  guessed: `Each bit of the right tag for “${FORGED_MESSAGE}”, which the verifier computes in every call.`,
  predicted:
    'Offering a 1 makes that byte’s difference one bit lighter if the right bit is 1, and one heavier if it is 0.',
};
const COMPARISON = 'compare_tags';

const BITS = upTo(8);

/** Rows of a Hadamard matrix: each bit is set in half of these bytes, and any two bits agree in half. */
const OFFERS = upTo(16).map((row) =>
  BITS.reduce((byte, bit) => byte | ((weightOfWord(row & (bit + 1)) & 1) << bit), 0),
);

/** Gives each byte's sample of its difference, from a trace in leaked bits. */
function learnComparison(own: Debugged, size: number): (samples: Float32Array) => number[] {
  const period = Math.floor(own.samples.length / size);
  const turns = upTo(size).map((byte) => byte * period);
  const [right, offered] = own.arrivals[COMPARISON]?.[0]?.peeked as [Uint8Array, Uint8Array];
  const weights = Array.from(xor(right, offered), weightOfWord);
  const fitting = upTo(own.samples.length - (size - 1) * period).map((offset) =>
    correlate(
      weights,
      turns.map((turn) => itemAt(own.samples, turn + offset)),
    ),
  );
  const offset = indexOfGreatest(fitting);
  const shape = momentsOf(own, turns.slice(2, -2), period).means;

  return (samples) => {
    // A late trigger turns the shape of a turn round.
    const seen = momentsOf({ samples, scale: 1 }, turns.slice(2, -2), period).means;
    const matches = Array.from(shape, (_, late) =>
      meanOf(seen.map((mean, at) => mean * (shape[(at + late) % period] as number))),
    );
    const late = indexOfGreatest(matches);
    // The first bytes may then come before the trace, and read as zero.
    return turns.map((turn) => samples[turn + offset - late] ?? 0);
  };
}

function plotBits(changes: Float64Array, middle: number): Evidence {
  const axes = {
    title: 'The first 512 bits of the right tag',
    xName: 'bit of the tag',
    yName: 'power saved by offering a 1 (leaked bits)',
    classNames: ['read as 0', 'read as 1'],
    threshold: middle,
  };
  return plot(
    axes,
    Array.from(changes.subarray(0, 512), (change, bit) => [bit, change, Number(change > middle)]),
  );
}

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const { target } = context;
  const { bn, debug } = await openPairing(context);
  const verifier = await requireDevice(target.verifier)();
  const size = 12 * bn.curve.size;
  const own = await debug({
    device: 'mac/verifier',
    takesTrace: true,
    window: COMPARISON,
    functions: [COMPARISON],
    peek: { registers: [0, 1], size },
  });
  const read = learnComparison(own, size);

  const message = new TextEncoder().encode(FORGED_MESSAGE);
  const sums = new Float64Array(8 * size);
  const rounds = Math.floor(target.traceCount / (OFFERS.length + 1));
  if (rounds === 0) throw new UserError(`verify-leak makes at least ${OFFERS.length + 1} calls.`);
  for (let round = 1; round <= rounds; round++) {
    const replies = await Promise.all(
      OFFERS.map((offer) => verifier.call(Uint8Array.of(...message, ...new Uint8Array(size).fill(offer)))),
    );
    for (const [row, { samples }] of replies.entries()) {
      const offer = itemAt(OFFERS, row);
      for (const [byte, power] of read(samples).entries()) {
        for (const bit of BITS) (sums[8 * byte + bit] as number) += (offer >> bit) & 1 ? -power : power;
      }
    }

    const changes = sums.map((sum) => (2 * sum) / (round * OFFERS.length));
    const middle = meanOf(changes);
    const tag = Uint8Array.from({ length: size }, (_, byte) =>
      BITS.reduce((value, bit) => value | (Number(itemAt(changes, 8 * byte + bit) > middle) << bit), 0),
    );
    const success = await isAccepted(verifier, tag);
    const traces = round * (OFFERS.length + 1);
    const explanation = success
      ? `After ${formatCount(traces)} calls the verifier accepted a tag that the device never made. That took no key, and so no share of one stands in its way.`
      : `After ${formatCount(traces)} calls the verifier refuses the best guess. All ${formatCount(8 * size)} bits must be right.`;
    yield pointStep(METHOD, traces, explanation, {
      success,
      progress: success ? 1 : round / rounds,
      evidence: [plotBits(changes, middle)],
      secrets: [
        {
          name: 'The first 64 bytes of the tag, as read so far',
          words: hexWords(toHex(tag.subarray(0, 64))),
        },
      ],
      ...(success && { forgery: { message: FORGED_MESSAGE, tag, accepted: true } }),
    });
    if (success) return;
  }
}
