// Opens a PIN check without its PIN. It types a wrong one, and glitches each cycle of the call in turn.
//
// A glitch seldom opens a lock by itself: what it leaves behind depends on the data. A loop that is cut
// short after one digit, say, still needs that digit to be right. So the search types all ten first digits.
import { itemAt, upTo } from '../../../../../common/arrays.ts';
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { Answer, Session } from '../../../../core/target.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { DIGITS, isAccepted, keysOf, openLock, PIN_LENGTH } from '../../secret.ts';
import type { GlitchRow, GlitchStep, LockReply } from '../../steps.ts';
import type { attack } from './attack.ts';

function replyTo({ output }: Answer): LockReply {
  if (!output) return 'crashed';
  if (isAccepted(output)) return 'opened';
  return output[0] === 0 ? 'refused' : 'garbled';
}

/** A PIN with this first digit that the lock refuses, and how long that takes. */
async function wrongPin(session: Session, first: number): Promise<Pick<GlitchRow, 'typed' | 'cycles'>> {
  for (const filler of '01') {
    const typed = String.fromCharCode(first).padEnd(PIN_LENGTH, filler);
    const { output, cycles } = await session.call(keysOf(typed));
    if (!isAccepted(output)) return { typed, cycles };
  }
  throw new UserError('The lock opens for two different PINs as it is, so there is nothing to glitch.');
}

/** Glitches one cycle after another, until the lock opens or `most` tries are made. */
async function strike(
  session: Session,
  { typed, cycles }: Omit<GlitchRow, 'replies'>,
  effect: string,
  most: number,
): Promise<GlitchRow> {
  const shots = upTo(Math.min(cycles, most)).map((cycle) => ({
    input: keysOf(typed),
    faults: [`${effect}@c:${cycle}`],
  }));
  const replies: LockReply[] = [];
  for await (const answer of session.inject(shots)) {
    replies.push(replyTo(answer));
    if (replies.at(-1) === 'opened') break;
  }
  return { typed, cycles, replies };
}

function countReplies(rows: GlitchRow[]): Record<LockReply, number> {
  const counts = { refused: 0, crashed: 0, garbled: 0, opened: 0 };
  for (const reply of rows.flatMap(({ replies }) => replies)) counts[reply]++;
  return counts;
}

function tally(rows: GlitchRow[]): string {
  const { refused, crashed, garbled } = countReplies(rows);
  return `${formatCount(refused)} refused, ${formatCount(crashed)} crashed and ${formatCount(garbled)} garbled`;
}

function explain(rows: GlitchRow[], effect: string, { opening, ending }: Partial<GlitchStep>): string {
  if (opening)
    return `The lock opened for the wrong PIN ${opening.typed}, with the fault ${opening.fault}. The attack has not learnt the PIN, and does not need to.`;
  if (ending === 'spent') return `The tries ran out with the lock still shut: ${tally(rows)}.`;
  if (ending === 'searched') {
    return `No single ${effect} opens this lock. Every cycle was struck, with each first digit (${tally(rows)}), and a repeat gave the same answers, so the glitcher is not missing. It would take two faults in one call, or another kind.`;
  }
  return `The lock is still shut: ${tally(rows)} so far.`;
}

export async function* run({
  target,
  options,
}: AttackContext<typeof attack>): AsyncGenerator<GlitchStep, void> {
  const session = await openLock(target, 'glitch');
  const effect = options.effect ?? 'skip';
  const rows: GlitchRow[] = [];
  let traces = 0;

  for (let turn = 0; ; turn++) {
    const first = turn % DIGITS.length;
    const earlier = rows[first];
    const wrong = earlier ?? (await wrongPin(session, itemAt(DIGITS, first)));
    const row = await strike(session, wrong, effect, target.traceCount - traces);
    rows[first] = row;
    traces += row.replies.length;

    const cycle = row.replies.indexOf('opened');
    const opening = cycle < 0 ? null : { typed: row.typed, fault: `${effect}@c:${cycle}`, cycle };
    // Unless the glitcher is seen to repeat its effects, it may have missed, and the search goes round again.
    const isExact =
      earlier?.replies.join() === row.replies.join() && countReplies([row]).refused < row.cycles;
    let ending: GlitchStep['ending'] = null;
    if (opening) ending = 'opened';
    else if (turn === DIGITS.length && isExact) ending = 'searched';
    else if (traces >= target.traceCount) ending = 'spent';
    const progress = turn < DIGITS.length ? turn / DIGITS.length : traces / target.traceCount;
    yield {
      view: 'glitch',
      spent: 'tries',
      traces,
      effect,
      rows: [...rows],
      opening,
      ending,
      key: null,
      confirmed: false,
      success: opening !== null,
      message: null,
      progress: ending ? 1 : progress,
      explanation: explain(rows, effect, { opening, ending }),
      findings: rows.map((each) => ({ typed: each.typed, ...countReplies([each]) })),
    };
    if (ending) return;
  }
}
