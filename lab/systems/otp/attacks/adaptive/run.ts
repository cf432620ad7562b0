// An adder's low output bits need only its low inputs. A receiver who can read them early chooses his high inputs
// knowing part of the sender's secret, which no honest call of the program would let him do.
import { itemAt, sumOf, upTo } from '../../../../../common/arrays.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import { itemOf, type Label, type Otp, TABLE_BYTES } from '../../../../../wasm/crypto/otp/otp.ts';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import {
  type Method,
  plot,
  type PlotAxes,
  type PlotPoint,
  pointStep,
} from '../../../../techniques/evidence.ts';
import { walk } from '../../circuits/walk.ts';
import { openOtp } from '../../design.ts';
import type { Released } from '../../memories.ts';
import { readOutput, type TokenContents } from '../../token.ts';
import { type OwnToken, takeToken } from '../../unlocking.ts';

/** The outputs, as far as the memories queried so far allow. A label that needs another memory is null. */
function readOutputs(otp: Otp, token: TokenContents, released: Released[]): (number | null)[] {
  const { program, senderBits, receiverBits } = token.design;
  const inputs: (Label | null)[] = [
    ...upTo(senderBits).map((wire) => itemOf(token.senderLabels, wire)),
    ...upTo(receiverBits).map((bit) => released[bit]?.label ?? null),
  ];
  const steps = walk(program.instructions, inputs, {
    xor: (a, b) => a && b && xor(a, b),
    and: (a, b, number) =>
      a && b && otp.evaluateTable(itemOf(token.tables, number, TABLE_BYTES), a, b, number),
  });
  const labels = Array.from(steps, ({ output }) => output).filter((output) => output !== undefined);
  const shares = released.map(({ share }) => share);
  return labels.map((label, number) => label && readOutput(otp, token, number, label, shares));
}

/** The number with these bits, the lowest first. A bit that could not be read counts as 0. */
const numberOf = (bits: (number | null)[]): number =>
  bits.reduceRight<number>((sum, bit) => 2 * sum + (bit ?? 0), 0);

interface Round {
  y: number;
  sum: number;
  /** The low output bits as they were read before the next input was chosen, and how many were right. */
  early: (number | null)[];
  right: number;
}

/** Aims at y = 2x: each bit of x that an early output shows becomes the next bit of y. */
async function play(otp: Otp, { read, query }: OwnToken): Promise<Round> {
  const token = await read();
  const released = new Array<Released>();
  const early = new Array<number | null>();
  const chosen = [0];
  for (let bit = 0; ; bit++) {
    released.push((await query(bit, itemAt(chosen, bit))) as Released);
    if (released.length === token.design.receiverBits) break;
    early.push(itemAt(readOutputs(otp, token, released), bit));
    chosen.push(((numberOf(early) - numberOf(chosen)) >> bit) & 1);
  }
  const outputs = readOutputs(otp, token, released);
  return {
    y: numberOf(chosen),
    sum: numberOf(outputs),
    early,
    right: early.filter((bit, at) => bit === outputs[at]).length,
  };
}

const METHOD: Method = {
  spent: 'tokens',
  guessed:
    'After each query, the output bit of the same place is read, and the next input bit is chosen from it.',
  predicted: 'If early readings are true, they equal the bits of the finished sum.',
};

const AXES: PlotAxes = {
  title: 'Early readings',
  xName: 'tokens',
  yName: 'bits read early and right',
  classNames: ['in all so far'],
};

/** Fewer right bits than this could be luck. */
const LEAST_BITS = 24;
const MOST_TOKENS = 200;

const rightIn = (rounds: Round[]): number => sumOf(rounds.map(({ right }) => right));

function explain(rounds: Round[], success: boolean): string {
  const early = rounds.flatMap((round) => round.early);
  const read = early.filter((bit) => bit !== null).length;
  const right = rightIn(rounds);
  if (read === 0)
    return 'No output could be read early: with a share missing, a label matches neither of its hashes.';
  const tally = `Of ${read} output bits that were read early, ${right} proved right.`;
  if (success)
    return `${tally} So each y was chosen to be twice the sender’s x, modulo 16, before the sum was complete.`;
  return right === read
    ? `${tally} It takes ${LEAST_BITS} to rule out luck.`
    : `${tally} With a share missing, each is still under its mask.`;
}

export async function* run({ target }: AttackContext): AsyncGenerator<PointStep, void> {
  const otp = await openOtp();
  const rounds: Round[] = [];
  const budget = Math.min(target.traceCount, MOST_TOKENS);
  while (rounds.length < budget) {
    const round = await play(otp, await takeToken(target));
    const traces = rounds.push(round);
    const width = round.early.length;
    const success = traces * width >= LEAST_BITS && rounds.every(({ right }) => right === width);
    const points = rounds.map((_, index): PlotPoint => [index + 1, rightIn(rounds.slice(0, index + 1)), 0]);
    yield pointStep(METHOD, traces, explain(rounds, success), {
      progress: traces / budget,
      success,
      secrets: [
        {
          name: 'The low bits of this sum, as read early',
          words: round.early.toReversed().map((bit) => (bit === null ? null : String(bit))),
        },
      ],
      findings: rounds.map(({ y, sum, early, right }, token) => ({
        token,
        early: early
          .map((bit) => bit ?? '?')
          .reverse()
          .join(''),
        y,
        sum,
        right,
      })),
      evidence: [plot(AXES, points)],
    });
    if (success) return;
  }
}
