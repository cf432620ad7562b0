// Differential fault analysis of AES. One block is encrypted cleanly, and then again and again with an
// instruction skipped in a late round. Few last round keys explain how the outputs differ.
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import { toHex } from '../../../../../common/hex.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import { Aes, BLOCK } from '../../../../../wasm/crypto/aes/aes.ts';
import type { Session, Target } from '../../../../core/target.ts';
import { loadModule } from '../../../../platform/binaries.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { debuggerOf } from '../../../../techniques/second-device.ts';
import type { DfaStep, Difference, KeyColumn } from '../../steps.ts';
import type { attack } from './attack.ts';
import { countChanged, inverseSbox, LAST_ROUND, roundKeysOf, sievesFor, spreadOf } from './differential.ts';

const INPUT = new TextEncoder().encode('one block, twice');
const OWN_KEY = new TextEncoder().encode('the attacker key');

/** With this few keys left, trying each is simpler than another glitch. */
const MOST_KEYS_TRIED = 256;

/** A skip that spoiled just one byte on the attacker's own device. */
interface Aim {
  fault: string;
  spread: Difference[];
}

type Live = Target & Required<Pick<Target, 'session' | 'secondDevice'>>;

function checkLive(target: Target): asserts target is Live {
  if (!target.session)
    throw new UserError('dfa injects faults, so it needs a device. A file of traces cannot be glitched.');
  if (!target.secondDevice || target.inputSize !== BLOCK || target.outputSize !== BLOCK) {
    throw new UserError(
      'dfa practises on a second device with a key of its own, so it needs calls with key:16, input:16 and 16 bytes of output.',
    );
  }
}

/** The instructions of a round, from where the firmware's round functions are entered. */
async function instructionsOf(target: Live, round: number): Promise<number[]> {
  const { arrivals, whole } = await debuggerOf(target)({ key: OWN_KEY, input: INPUT, functions: /round$/i });
  const starts = Object.values(arrivals)
    .flatMap((each) => each.map(({ instruction }) => instruction))
    .sort((a, b) => a - b);
  if (starts.length !== LAST_ROUND) {
    throw new UserError(
      `dfa finds AES's ${LAST_ROUND} rounds by the calls of functions whose names end in "round", and this firmware makes ${starts.length}.`,
    );
  }
  const [from = 0, to = whole?.instructions ?? from] = starts.slice(round - 1);
  return Array.from({ length: to - from }, (_, offset) => from + offset);
}

async function* outputsOf(session: Session, faults: string[][]): AsyncGenerator<Uint8Array | null, void> {
  for await (const { output } of session.inject(faults.map((each) => ({ input: INPUT, faults: each }))))
    yield output;
}

/** Skips each instruction of the round on a device whose key is known, and so whose insides can be worked out. */
async function practise(target: Live, aes: Aes, round: number): Promise<Aim[]> {
  const faults = (await instructionsOf(target, round)).map((instruction) => `skip@i:${instruction}`);
  const session = await ((await target.secondDevice.open({ key: OWN_KEY, traces: 1 })) as Live).session();
  const inverse = inverseSbox(aes);
  const roundKeys = aes.roundKeys(OWN_KEY);
  const correct = aes.encrypt(OWN_KEY, INPUT);
  const aims = new Map<string, Aim>();
  let index = 0;
  for await (const output of outputsOf(
    session,
    faults.map((fault) => [fault]),
  )) {
    const fault = faults[index++] ?? '';
    if (!output) continue;
    const spread = spreadOf(inverse, roundKeys, [correct, output], round);
    if (countChanged(spread[0]?.bytes ?? output) === 1) aims.set(toHex(output), { fault, spread });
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
  checkLive(target);
  const aes = new Aes(await loadModule('aes/core'));
  const round = options.round ?? 8;
  const aims = await practise(target, aes, round);
  const session = await target.session();
  const { output: correct } = await session.call(INPUT);
  const inverse = inverseSbox(aes);
  const sieves = sievesFor(inverse, correct);
  const isRight = (last: Uint8Array): boolean =>
    toHex(aes.encrypt(aes.keyFromLastRound(last), INPUT)) === toHex(correct);

  for (let traces = 1; traces <= target.traceCount; traces++) {
    const { fault, spread } = nextAim(
      aims,
      sieves.map(({ state }) => state),
    );
    const faulty = (await outputsOf(session, [[fault]]).next()).value ?? null;
    const used = faulty ? sieves.filter((sieve) => sieve.add(faulty)).length : 0;
    const columns = sieves.map(({ state }) => state);
    const left = keysLeft(columns);
    const roundKey = (left <= MOST_KEYS_TRIED && roundKeysOf(sieves).find(isRight)) || null;
    const key = roundKey && aes.keyFromLastRound(roundKey);

    const remaining = `About 2^${Math.log2(left).toFixed(0)} keys are left.`;
    const explanation = key
      ? `${formatCount(traces)} glitches left ${left === 1 ? 'one last round key' : `${left} last round keys to try`}. The key is confirmed: it encrypts a known input to the device’s own output.`
      : traces === target.traceCount
        ? `The glitches ran out. ${whyNot(columns)}`
        : `${describeGlitch(faulty && countChanged(xor(correct, faulty)), used)} ${remaining}`;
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
