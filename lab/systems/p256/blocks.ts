// The uniform loop is a row of equal blocks. Whoever can tell which of them are additions has the scalar.
import { itemAt, upTo } from '../../../common/arrays.ts';
import { clamp } from '../../../common/numbers.ts';
import type { Length } from '../../core/second-device.ts';
import { UNKNOWN_BIT } from '../../core/steps.ts';
import type { Answer } from '../../core/target.ts';
import { gapsOf, meanOf } from '../../techniques/vectors.ts';
import type { FaultSession, FaultSteps } from '../curves/fault-session.ts';
import { toBits } from '../curves/secret.ts';

export const BLOCK = 'uniform_block';
export const BLOCK_AXIS = 'Block that was struck (count)';
export const BLOCK_KINDS = ['doubling', 'addition'];

const KEY_BITS = 256;
const BLOCKS_PER_STEP = 16;

/** 1010…, which has as many blocks as a random key has on average. */
const REHEARSED = 2n ** BigInt(KEY_BITS + 1) / 3n;

/** After the leading 1, each doubling begins a bit, and an addition makes that bit a 1. */
export function scalarOf(areAdditions: boolean[]): bigint {
  return areAdditions.reduce((scalar, isAddition) => (isAddition ? scalar | 1n : 2n * scalar), 1n);
}

/** The victim's loop, in the cycles of its call. */
export interface Blocks {
  starts: number[];
  period: number;
  /** When each product of a block begins, from that block's start. */
  products: number[];
  /** The scalar's length. */
  bitCount: number;
}

/** A clean call is longer than the rehearsal by whole blocks, and by a few cycles for each leading zero. */
export async function findBlocks(session: FaultSession, clean: Answer): Promise<Blocks> {
  const [own, shorter] = await Promise.all([
    session.debug(REHEARSED, [BLOCK, 'field_multiply']),
    session.debug(REHEARSED >> 1n, [BLOCK], 1),
  ]);
  const cyclesAt = (name: string, { arrivals } = own): number[] =>
    arrivals[name]?.map(({ cycle }) => cycle) ?? [];
  const ownStarts = cyclesAt(BLOCK);
  const first = itemAt(ownStarts, 0);
  const period = meanOf(gapsOf(ownStarts));
  const perZero = itemAt(cyclesAt(BLOCK, shorter), 0) - first;

  const longer = clean.cycles - (own.whole as Length).cycles;
  const moreBlocks = Math.round(longer / period);
  const delay = longer - moreBlocks * period;
  return {
    starts: upTo(ownStarts.length + moreBlocks).map((block) => Math.round(first + delay + block * period)),
    period,
    products: cyclesAt('field_multiply').flatMap((cycle) =>
      cycle > first && cycle < first + period ? cycle - first : [],
    ),
    bitCount: KEY_BITS - clamp(Math.round(delay / perZero) || 0, 0, KEY_BITS - 1),
  };
}

/** One way to ask, with a fault, whether a block is an addition. */
export interface BlockQuestion {
  /** The faults for the block that starts at this cycle. */
  faultsAt: (start: number) => string[];
  isAddition: (answer: Answer, block: number) => boolean;
  /** How the blocks were read, and what it means if the answers are not those of one scalar. */
  how: string;
  unrepeatable: string;
}

function placeBits(
  { bits }: FaultSession,
  { bitCount }: Blocks,
  areAdditions: boolean[],
  isWhole: boolean,
): void {
  const scalar = scalarOf(areAdditions);
  const unread = bitCount - scalar.toString(2).length;
  // No check follows an addition that ends the loop, so it may be taken for one doubling too many.
  bits.set(toBits(unread < 0 ? (scalar >> 1n) | 1n : scalar << BigInt(unread), bits.length));
  // The next block may still make the last bit a 1.
  if (!isWhole) bits.fill(UNKNOWN_BIT, 0, Math.max(0, unread) + 1);
}

/** Strikes each block in a call of its own. The first few are struck twice, to see whether the answers hold still. */
export async function* readBlocks(
  session: FaultSession,
  blocks: Blocks,
  question: BlockQuestion,
): FaultSteps {
  const { starts } = blocks;
  async function ask(from: number): Promise<boolean[]> {
    const answers = await session.inject(starts.slice(from, from + BLOCKS_PER_STEP).map(question.faultsAt));
    return answers.map((answer, index) => question.isAddition(answer, from + index));
  }

  const areAdditions = await ask(0);
  const again = await ask(0);
  const changed = again.filter((isAddition, block) => isAddition !== areAdditions[block]).length;
  if (changed > 0)
    return session.fail(
      `${changed} of ${again.length} blocks read otherwise when struck again. ${question.unrepeatable}`,
    );

  for (;;) {
    if (areAdditions.some((isAddition, block) => isAddition && areAdditions[block - 1] !== false))
      return session.fail(
        `The answers fit no scalar, as an addition always follows a doubling. ${question.unrepeatable}`,
      );
    const isWhole = areAdditions.length >= starts.length;
    placeBits(session, blocks, areAdditions, isWhole);
    if (isWhole) break;
    yield `${areAdditions.length} of the ${starts.length} blocks have been struck, and ${areAdditions.filter(Boolean).length} were additions.`;
    areAdditions.push(...(await ask(areAdditions.length)));
  }
  const ending = await session.conclude(question.how);
  return ending.key ? ending : session.fail(`${ending.explanation} ${question.unrepeatable}`);
}
