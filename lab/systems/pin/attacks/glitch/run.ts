// Opens a PIN check without its PIN. It types a wrong one, and glitches each cycle of the call in turn.
//
// A glitch seldom opens a lock by itself: what it leaves behind depends on the data. A loop that is cut
// short after one digit, say, still needs that digit to be right. So the search types all ten first digits.
import { UserError } from '../../../../../common/errors.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { Answer, Session } from '../../../../core/target.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { DIGITS, isAccepted, PIN_LENGTH } from '../../secret.ts';
import type { GlitchRow, GlitchStep, LockReply } from '../../steps.ts';
import type { attack } from './attack.ts';

const keysOf = (typed: string): Uint8Array => new TextEncoder().encode(typed);

function replyTo({ output }: Answer): LockReply {
  if (!output) return 'crashed';
  return isAccepted(output) ? 'opened' : output[0] === 0 ? 'refused' : 'garbled';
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
  const shots = Array.from({ length: Math.min(cycles, most) }, (_, cycle) => ({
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

const countIn = (rows: GlitchRow[], reply: LockReply): number =>
  rows.flatMap(({ replies }) => replies).filter((each) => each === reply).length;

function tally(rows: GlitchRow[]): string {
  const [refused, crashed, garbled] = (['refused', 'crashed', 'garbled'] as const).map((reply) =>
    formatCount(countIn(rows, reply)),
  );
  return `${refused} refused, ${crashed} crashed and ${garbled} garbled`;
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
  if (!target.session)
    throw new UserError('glitch injects faults, so it needs a device. A file of traces cannot be glitched.');
  if (target.inputSize !== PIN_LENGTH) {
    throw new UserError(
      `glitch needs a device that takes ${PIN_LENGTH} digits, and this one takes ${target.inputSize} bytes.`,
    );
  }
  const session = await target.session();
  const effect = options.effect ?? 'skip';
  const rows: GlitchRow[] = [];
  let traces = 0;

  for (let turn = 0; ; turn++) {
    const first = turn % DIGITS.length;
    const earlier = rows[first];
    const wrong = earlier ?? (await wrongPin(session, DIGITS[first] ?? 0));
    const row = await strike(session, wrong, effect, target.traceCount - traces);
    rows[first] = row;
    traces += row.replies.length;

    const cycle = row.replies.indexOf('opened');
    const opening = cycle < 0 ? null : { typed: row.typed, fault: `${effect}@c:${cycle}`, cycle };
    // Unless the glitcher is seen to repeat its effects, it may have missed, and the search goes round again.
    const isExact = earlier?.replies.join() === row.replies.join() && countIn([row], 'refused') < row.cycles;
    const isSearched = turn === DIGITS.length && isExact;
    const ending = opening ? 'opened' : isSearched ? 'searched' : traces < target.traceCount ? null : 'spent';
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
      progress: ending ? 1 : turn < DIGITS.length ? turn / DIGITS.length : traces / target.traceCount,
      explanation: explain(rows, effect, { opening, ending }),
      findings: rows.map((each) => ({
        typed: each.typed,
        refused: countIn([each], 'refused'),
        crashed: countIn([each], 'crashed'),
        garbled: countIn([each], 'garbled'),
        opened: countIn([each], 'opened'),
      })),
    };
    if (ending) return;
  }
}
