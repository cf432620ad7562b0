// Differential fault analysis of AES. One block is encrypted cleanly, and then again and again with an
// instruction skipped in a late round. Few last round keys explain how the outputs differ.
import { equalBytes } from '@noble/curves/utils.js';
import { itemAt } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import { toHex } from '../../../../../common/hex.ts';
import { numbersIn } from '../../../../../common/range.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import { Aes, BLOCK } from '../../../../../wasm/crypto/aes/aes.ts';
import type { Length } from '../../../../core/second-device.ts';
import type { Session, Target } from '../../../../core/target.ts';
import { debuggerOf, requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { openAes, predictionHelpers } from '../../predictions.ts';
import type { DfaStep, Difference, KeyColumn } from '../../steps.ts';
import type { attack } from './attack.ts';
import { countChanged, LAST_ROUND, roundKeysOf, sievesFor, spreadOf } from './differential.ts';

const INPUT = new TextEncoder().encode('one block, twice');
const OWN_KEY = new TextEncoder().encode('the attacker key');

/** With this few keys left, trying each is simpler than another glitch. */
const MOST_KEYS_TRIED = 256;

/** A skip that spoiled just one byte on the attacker's own device. */
interface Aim {
  fault: string;
  spread: Difference[];
}

/** The instructions of a round, from where the firmware's round functions are entered. */
async function instructionsOf(target: Target, round: number): Promise<number[]> {
  const { arrivals, whole } = await debuggerOf(target)({ key: OWN_KEY, input: INPUT, functions: /round$/i });
  const starts = Object.values(arrivals)
    .flatMap((each) => each.map(({ instruction }) => instruction))
    .sort((a, b) => a - b);
  if (starts.length !== LAST_ROUND) {
    throw new UserError(
      `dfa finds AES's ${LAST_ROUND} rounds by the calls of functions whose names end in "round", and this firmware makes ${starts.length}.`,
    );
  }
  const from = itemAt(starts, round - 1);
  // The last round ends with the call.
  const to = starts[round] ?? (whole as Length).instructions;
  return numbersIn({ from, to });
}

/** The output under each of these faults, or null for a crash. */
async function outputsOf(session: Session, faults: string[]): Promise<(Uint8Array | null)[]> {
  const outputs = [];
  for await (const { output } of session.inject(faults.map((fault) => ({ input: INPUT, faults: [fault] }))))
    outputs.push(output);
  return outputs;
}

/** Skips each instruction of the round on a device whose key is known, and so whose insides can be worked out. */
async function findAims(target: Target, aes: Aes, inverse: number[], round: number): Promise<Aim[]> {
  if (!target.secondDevice || target.inputSize !== BLOCK || target.outputSize !== BLOCK) {
    throw new UserError(
      'dfa practises on a second device with a key of its own, so it needs calls with key:16, input:16 and 16 bytes of output.',
    );
  }
  const faults = (await instructionsOf(target, round)).map((instruction) => `skip@i:${instruction}`);
  const second = await target.secondDevice.open({ key: OWN_KEY, traces: 1 });
  const outputs = await outputsOf(await requireSession(second), faults);
  const roundKeys = aes.roundKeys(OWN_KEY);
  const correct = aes.encrypt(OWN_KEY, INPUT);
  const aims = new Map<string, Aim>();
  for (const [index, output] of outputs.entries()) {
    if (!output) continue;
    const spread = spreadOf(inverse, roundKeys, [correct, output], round);
    if (countChanged(itemAt(spread, 0).bytes) === 1)
      aims.set(toHex(output), { fault: itemAt(faults, index), spread });
  }
  if (aims.size > 0) return [...aims.values()];
  throw new UserError(
    `On the attacker's own device, no skip in round ${round} spoiled just one byte, so dfa has nothing to aim at. Does the glitcher ever land?`,
  );
}

/** The aim that has waited longest, among those that reach the first column that is not settled. */
function nextAim(aims: Aim[], columns: KeyColumn[]): Aim {
  const { places } =
    columns.find(({ bytes }) => !bytes) ??
    columns.reduce((weakest, each) => (each.explained < weakest.explained ? each : weakest));
  const reaches = ({ spread }: Aim): boolean => places.every((place) => spread.at(-1)?.bytes[place]);
  const [aim] = aims.splice(Math.max(0, aims.findIndex(reaches)), 1) as [Aim];
  aims.push(aim);
  return aim;
}

const keysLeft = (columns: KeyColumn[]): number =>
  columns.reduce((product, { candidates }) => product * candidates, 1);

function describeGlitch(changed: number | null, used: number): string {
  if (changed === null) return 'This glitch crashed the device.';
  if (changed === 0) return 'This glitch changed nothing.';
  const did = `This glitch changed ${changed} of the output’s 16 bytes`;
  return used === 0
    ? `${did}, and no column in a new way.`
    : `${did}, which tests ${4 * used} bytes of the key.`;
}

function whyNot(columns: KeyColumn[]): string {
  if (columns.every(({ faults }) => faults === 0))
    return 'None changed all four bytes of a column: a fault must land before the last MixColumns.';
  if (columns.every(({ faults, explained }) => faults >= 4 && explained < faults / 2))
    return 'No key explains even half of the faulty outputs: more than one byte of a column was wrong before the last MixColumns, as when a fault lands too early.';
  return 'Each of the four columns needs about two faults that agree.';
}

export async function* run({ target, options }: AttackContext<typeof attack>): AsyncGenerator<DfaStep, void> {
  const session = await requireSession(target);
  const aes = await openAes();
  const { invSbox: inverse } = await predictionHelpers();
  const round = options.round ?? 8;
  const aims = await findAims(target, aes, inverse, round);
  const { output: correct } = await session.call(INPUT);
  const sieves = sievesFor(inverse, correct);
  const isRight = (last: Uint8Array): boolean =>
    equalBytes(aes.encrypt(aes.keyFromLastRound(last), INPUT), correct);

  for (let traces = 1; traces <= target.traceCount; traces++) {
    const { fault, spread } = nextAim(
      aims,
      sieves.map(({ state }) => state),
    );
    const faulty = itemAt(await outputsOf(session, [fault]), 0);
    const used = faulty ? sieves.filter((sieve) => sieve.add(faulty)).length : 0;
    const columns = sieves.map(({ state }) => state);
    const left = keysLeft(columns);
    const roundKey = (left <= MOST_KEYS_TRIED && roundKeysOf(sieves).find(isRight)) || null;
    const key = roundKey && aes.keyFromLastRound(roundKey);

    let explanation = `${describeGlitch(faulty && countChanged(xor(correct, faulty)), used)} About 2^${Math.log2(left).toFixed(0)} keys are left.`;
    if (key)
      explanation = `${formatCount(traces)} glitches left ${left === 1 ? 'one last round key' : `${left} last round keys to try`}. The key is confirmed: it encrypts a known input to the device’s own output.`;
    else if (traces === target.traceCount) explanation = `The glitches ran out. ${whyNot(columns)}`;
    const { intercept } = target;
    yield {
      view: 'dfa',
      spent: 'glitches',
      traces,
      round,
      fault,
      correct,
      faulty,
      columns,
      explanation,
      roundKey,
      key,
      confirmed: key !== null,
      progress: key ? 1 : traces / target.traceCount,
      spread: key && faulty ? spreadOf(inverse, aes.roundKeys(key), [correct, faulty], round) : spread,
      message: key && intercept ? aes.counterMode(key, intercept.nonce, intercept.ciphertext) : null,
      findings: columns.map(({ places, faults, explained, candidates, bytes }) => ({
        bytes: places.join(' '),
        faults,
        explained,
        candidates,
        guess: bytes ? toHex(Uint8Array.from(bytes)) : '?',
      })),
    };
    if (key) return;
  }
}
