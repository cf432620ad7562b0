// What the last frame of an attack or a test says of a device: whether that is broken.
import { itemAt, sumOf, upTo } from '../../../common/arrays.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import { describeInputs } from '../../evaluation/sweep/fault-map.ts';
import type { FaultsFrame } from '../../evaluation/sweep/run.ts';
import type { Try } from '../../evaluation/sweep/sweep.ts';
import type { Frame } from '../analyses.ts';
import type { AttackFrame } from '../frames.ts';
import type { Outcome } from './types.ts';

type Judged = Omit<Outcome, 'side'>;

/** Ranks that chance would give less often than this are no luck. */
const LEAST_CHANCE = 1e-4;

/** The same for bits, in standard deviations of how many more are right than wrong. */
const MOST_DEVIATIONS = 4;

/** The tries that met the goal; or without one, that gave a wrong result and no alarm. */
export function successesOf({ tries, deed }: FaultsFrame): Try[] {
  return tries.filter(({ isBreach, outcome }) => (deed === undefined ? outcome === 'missed' : isBreach));
}

/** The parts of the secret that the attack has named, and has right. */
export function rightParts(frame: AttackFrame): number[] {
  const { ranks } = frame.truth;
  const isNamed = (part: number): boolean =>
    frame.view !== 'guesses' || frame.confirmed || itemAt(frame.parts, part).isAboveNoise;
  // A linear model may tie the right value with its complement, and the two then share the rank 1.5.
  const worst = frame.view === 'guesses' ? 1.5 : 1;
  return upTo(ranks.length).filter((part) => itemAt(ranks, part) <= worst && isNamed(part));
}

/** How often chance gives ranks as good as these, among so many guesses each: Fisher's method. */
export function chanceOfRanks(ranks: number[], guessCount: number): number {
  const surprise = sumOf(ranks.map((rank) => -Math.log(Math.min(1, rank / guessCount))));
  let term = Math.exp(-surprise);
  let chance = 0;
  for (let count = 1; count <= ranks.length; count++) {
    chance += term;
    term *= surprise / count;
  }
  return chance;
}

/** What an attack that has no key has learnt all the same, if that is more than chance would give. */
function gainOf(frame: AttackFrame): Pick<Judged, 'explanation' | 'gainedParts'> | undefined {
  const { ranks } = frame.truth;
  const right = rightParts(frame);
  const share = `${formatCount(right.length)} of the secret’s ${formatCount(ranks.length)}`;
  if (frame.view === 'scalar') {
    const wrong = ranks.filter((rank) => rank === 2).length;
    const isNoLuck = right.length - wrong > MOST_DEVIATIONS * Math.sqrt(right.length + wrong);
    return isNoLuck ? { explanation: `It has ${share} bits right.`, gainedParts: [] } : undefined;
  }
  if (right.length > 0) return { explanation: `It has ${share} parts right.`, gainedParts: right };
  if (frame.view !== 'guesses' || ranks.length === 0) return undefined;
  if (chanceOfRanks(ranks, frame.values.length) >= LEAST_CHANCE) return undefined;
  return { explanation: 'It ranks the true key far better than chance would.', gainedParts: [] };
}

function judgeAttack(frame: AttackFrame): Judged {
  const { confirmed, success, explanation, truth } = frame;
  if (confirmed || success) return { status: 'broken', explanation };
  const gain = gainOf(frame);
  if (gain)
    return { ...gain, status: 'broken', explanation: `The attack has confirmed no key. ${gain.explanation}` };
  const isUnmarked = frame.view === 'guesses' && truth.ranks.length === 0;
  if (!isUnmarked) return { status: 'holds', explanation };
  return {
    status: 'untested',
    explanation: `${explanation} Its guesses cannot be marked: the call has no key of ${countOf(frame.parts.length, 'byte')}.`,
  };
}

function judgeSweep(frame: FaultsFrame): Judged {
  const { length } = successesOf(frame);
  const deed = frame.deed ?? 'gave a wrong result and no alarm';
  const tries = `${length > 0 ? formatCount(length) : 'None'} of ${countOf(frame.total, 'fault')}`;
  const explanation = [`${tries} ${deed}.`, describeInputs(frame)].filter(Boolean).join(' ');
  return { status: length > 0 ? 'broken' : 'holds', explanation };
}

export function judgeFrame(frame: Frame): Judged {
  if ('truth' in frame) return judgeAttack(frame);
  if (frame.view === 'faults') return judgeSweep(frame);
  const explanation = 'explanation' in frame ? frame.explanation : '';
  if (frame.view === 'constancy') return { status: frame.constantTime ? 'holds' : 'broken', explanation };
  if (frame.view !== 'tvla') return { status: 'measured', explanation };
  if (frame.leaks) return { status: 'broken', explanation };
  return { status: frame.evidence?.lack === null ? 'holds' : 'untested', explanation };
}
