// A pass needs evidence: a check that never reached the secret has not passed.
import { UserError } from '../../../common/errors.ts';
import { countOf } from '../../../common/format.ts';
import { functionAddress } from '../../../emulator/firmware/symbols.ts';
import type { Secret } from '../../../emulator/taint/secrets.ts';
import type { Draws } from '../../victim/draws.ts';
import type { Work } from '../../workers/work.ts';
import type { Followed, Follower } from './follower.ts';
import { Locations } from './locations.ts';
import { codeNotRun, describeNotRun, type NotRun } from './not-run.ts';
import { listSecrets } from './secrets.ts';
import { valuesOfCall } from './values.ts';

export interface Evidence {
  /** The secrets that no call read within the window, not even in something made from them. */
  unread: Secret[];
  notRun: NotRun[];
  /** Why finding nothing is no pass, with the likely cause; or null if it is one. */
  lack: string | null;
}

/** A check found nothing, but that shows nothing. */
export class NoEvidence extends UserError {}

/** A key must be read. Random numbers alone show nothing, unless they are all that there is. */
function lackingSecrets(followed: readonly Secret[], unread: Secret[]): Secret[] {
  if (unread.includes('key')) return ['key'];
  const lasting = followed.filter((secret) => secret !== 'random' && secret !== 'stub');
  const needed = lasting.length > 0 ? lasting : [...followed];
  return needed.every((secret) => unread.includes(secret)) ? needed : [];
}

function likelyCause({ plain, tracker }: Follower): string {
  const { firmware, calls } = plain.program;
  const coverage = tracker.coverage();
  const [stub] = (firmware.stubs ?? [])
    .filter((each) => 'name' in each)
    .filter(({ name }) => coverage.has(functionAddress(firmware, name)));
  if (stub) {
    const example = `${stub.name}=${stub.action.kind === 'fill' ? 'fill:r0:r1:1' : '1'}`;
    return `It calls the stub ${stub.name}, and may take what that returns for a failure. A stub returns 0 unless told, as in ${example}.`;
  }
  if (tracker.markUses().some(({ applied }) => applied > 0))
    return 'A call of leaklab_declassify may have made it public first.';
  if (plain.experiment.window !== null)
    return `The secret may be handled outside the window, ${plain.experiment.window}.`;
  if (calls.length > 1)
    return 'Check that the earlier calls succeed, and that the measured one is given the same context.';
  return 'Check the order of the arguments, any length among them, and whether another function must be called first.';
}

/** Sentences on what a verdict does not cover. */
export function describeGaps({ unread, notRun }: Omit<Evidence, 'lack'>): string[] {
  const secrets = unread.length > 0 ? `The code never read ${listSecrets(unread, 'disjunction')}.` : null;
  return [secrets, describeNotRun(notRun)].filter((sentence) => sentence !== null);
}

/** Of the calls that a follower has made. */
export function weighEvidence(
  follower: Follower,
  secrets: readonly Secret[],
  calls: Followed[],
  locations: Locations,
): Evidence {
  const unread = secrets.filter((secret) => !calls.some(({ secretsRead }) => secretsRead.includes(secret)));
  const notRun = codeNotRun(follower.plain.program, follower.tracker.coverage(), locations);
  const lacking = lackingSecrets(secrets, unread);
  if (lacking.length === 0) return { unread, notRun, lack: null };

  const longest = Math.max(...calls.map(({ ending }) => ending.instructions));
  const sentences = [
    `The code never read ${listSecrets(lacking, 'disjunction')}, nor anything made from it, so nothing was tested.`,
    `The call ends within ${countOf(longest, 'instruction')}.`,
    likelyCause(follower),
    describeNotRun(notRun),
  ];
  return { unread, notRun, lack: sentences.filter(Boolean).join(' ') };
}

export interface Gathered extends Evidence {
  /** For each test: whether its calls returned, and some read what it varies. */
  testable: boolean[];
}

/** Of all the tests together, about a second's worth is followed. */
const FOLLOWED_CYCLES = 2 ** 22;
const MOST_CALLS = 64;

/** For leakage tests on the follower's firmware. It follows their first calls, and at least one of each. */
export function* gatherEvidence(
  follower: Follower,
  secrets: readonly Secret[],
  tests: Draws[],
): Work<Gathered> {
  const all: Followed[] = [];
  const testable: boolean[] = [];
  for (const draws of tests) {
    const calls: Followed[] = [];
    for (let cycles = 0; cycles <= FOLLOWED_CYCLES / tests.length && calls.length < MOST_CALLS;) {
      const call = yield* follower.follow(valuesOfCall(draws, calls.length));
      calls.push(call);
      cycles += call.ending.cycles;
    }
    all.push(...calls);
    // The stubs' numbers are drawn with those of `random:`.
    const varied = draws.varied === 'random' ? ['random', 'stub'] : [draws.varied ?? 'input'];
    const isRead = calls.some(({ secretsRead }) => secretsRead.some((secret) => varied.includes(secret)));
    testable.push(isRead && calls.every(({ ending }) => ending.crash === null));
  }
  const locations = new Locations(follower.plain.program.firmware);
  return { ...weighEvidence(follower, secrets, all, locations), testable };
}

/** Throws NoEvidence in place of an empty pass. Otherwise it gives what the pass leaves open. */
export function requireEvidence({ evidence }: { evidence?: Evidence }): Omit<Evidence, 'lack'> {
  const { lack, ...gaps } = evidence as Evidence;
  if (lack !== null) throw new NoEvidence(lack);
  return gaps;
}
