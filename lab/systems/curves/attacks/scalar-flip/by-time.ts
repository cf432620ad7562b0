// Reads a flipped bit from the time of the call, whatever its output is. Where only a 1 has an addition, flipping a 1
// saves one and flipping a 0 costs one. A counter notices, but only once the loop is over.
import { itemAt } from '../../../../../common/arrays.ts';
import { type FaultSession, type FaultSteps, TIME_AXES } from '../../fault-session.ts';

const BITS_PER_STEP = 16;

/** The flips from which the two usual times are learnt. */
const SAMPLED = 48;

/** Each of those times must be that of this many of them. After an alarm, about one call in four has each. */
const LEAST_ALIKE = 4;

/** An alarm may end in a search for a random point, whose first try succeeds in half of all calls. */
const MOST_TRIES = 24;

/** Times count as the same within so many cycles. An addition takes thousands. */
const CLOSE = 300;

const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= CLOSE;

/** The two shortest of the times that are common. */
function usualTimes(times: number[]): number[] | undefined {
  const countOf = (time: number): number => times.filter((other) => isClose(other, time)).length;
  const ranked = times.toSorted((a, b) => a - b).filter((time) => countOf(time) >= LEAST_ALIKE);
  const shortest = ranked[0];
  const next = ranked.find((time) => !isClose(time, shortest as number));
  return shortest !== undefined && next !== undefined ? [shortest, next] : undefined;
}

export async function* readByTime(session: FaultSession, strike?: string): FaultSteps {
  const { bits } = session;
  const clean = await session.cleanCall();
  const flip = await session.aimAtScalar('flip', strike);
  const timesOf = async (positions: number[]): Promise<number[]> =>
    (await session.inject(positions.map((position) => [flip(position)]))).map(({ cycles }) => cycles);
  const points = session.addPlot({
    ...TIME_AXES,
    classNames: ['longer: a 0', 'shorter: a 1', 'neither usual time'],
  });

  const sampled = session.unread.slice(-SAMPLED);
  const times = await timesOf(sampled);
  const usual = usualTimes(times);
  function read(positions: number[], measured: number[]): void {
    for (const [index, time] of measured.entries()) {
      const position = itemAt(positions, index);
      const bit = usual?.toReversed().findIndex((each) => isClose(each, time)) ?? -1;
      if (bit >= 0) bits[position] = bit;
      points.push([position, time - clean.cycles, bit >= 0 ? bit : 2]);
    }
  }
  read(sampled, times);
  if (!usual) {
    const cause = times.every((time) => isClose(time, itemAt(times, 0)))
      ? 'They all took the same time: a 1 costs no more than a 0.'
      : 'Either a 1 costs no more than a 0, or a random number sets the time.';
    return session.fail(
      `The times of ${times.length} flips do not fall into a shorter and a longer one. ${cause}`,
    );
  }

  // A scalar that is new in each call, or a time that owes nothing to the flip, gives other bits the second time.
  const earlier = bits.slice();
  read(sampled, await timesOf(sampled));
  const changed = sampled.filter((position) => earlier[position] === 1 - itemAt(bits, position)).length;
  if (changed > 0)
    return session.fail(
      `${changed} of ${sampled.length} bits read otherwise when flipped again, so the time does not follow the key’s bits.`,
    );

  for (let tries = 0; tries < MOST_TRIES && session.unread.length > 0; tries++) {
    for (const queue = session.unread.reverse(); queue.length > 0;) {
      const some = queue.splice(0, BITS_PER_STEP);
      read(some, await timesOf(some));
      yield `${session.unread.length} bits are left. A call that takes neither usual time is made again.`;
    }
  }
  // A flip of the leading 1, or of a zero above it, changes the scalar's length, and so takes neither time.
  const { unread } = session;
  const leading = unread.at(-1);
  if (leading === bits.length - unread.length) bits.fill(0, leading).fill(1, leading, leading + 1);
  return session.conclude(
    'Each flip made the call shorter by an addition, for a 1, or longer by one, for a 0.',
  );
}
