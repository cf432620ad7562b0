// Finds this lesson's solutions by sweeping, and says what a student's own skips did.
import { lastOf } from '../../lab/core/pace.ts';
import { sweep, type SweepPlan, type Try } from '../../lab/evaluation/sweep/sweep.ts';
import { no, struckCall, yes } from '../judging.ts';
import type { Results, Verdict } from '../lesson.ts';

type Struck = Awaited<ReturnType<typeof struckCall>>;

/** The first skips with such an outcome, by their cycles, as the scope would aim them. */
export async function findSkips(
  results: Results,
  isWanted: (each: Try, clean: Uint8Array) => boolean,
  {
    coverage,
    window = results.side.experiment.window,
  }: Pick<SweepPlan, 'coverage'> & { window?: string | null } = {},
): Promise<string[]> {
  const experiment = { ...results.side.experiment, faults: [], window };
  const { tries, clean } = await lastOf(sweep(results.job, experiment, { kind: 'skip', coverage }));
  const found = tries.find((each) => isWanted(each, clean.output));
  if (!found) throw new Error('No skip has that outcome.');
  return (await struckCall(results, found.faults)).strikes.map(({ cycle }) => `skip@c:${cycle}`);
}

export const opens = ({ output }: Pick<Try, 'output'>): boolean => output?.[0] === 1;

export const changedPlaces = (output: Uint8Array | null, clean: Uint8Array | null): number[] =>
  [...(output?.keys() ?? [])].filter((place) => output?.[place] !== clean?.[place]);

export function describeSkips({ places }: Struck): string {
  const skipped = places.map((place) => `\`${place.instruction}\` in \`${place.function ?? 'no function'}\``);
  return skipped.length > 0 ? `You skipped ${skipped.join(', and ')}.` : 'Your fault is off the screen.';
}

export const CRASHED = 'The device crashed or hung: an address or the stack went wrong.';

/** `advice` is for a lock that stayed shut and noticed nothing. */
export async function judgeOpening(faults: string[], results: Results, advice: string): Promise<Verdict> {
  const call = await struckCall(results, faults);
  const skips = describeSkips(call);
  if (opens(call)) return yes(`${skips} The lock answered 01, and opened for a wrong PIN.`);
  if (!call.output) return no(`${skips} ${CRASHED}`);
  if (call.alarm) return no(`${skips} Another check noticed, and raised the alarm. The lock stayed shut.`);
  if (call.output[0] !== 0) return no(`${skips} The answer was garbled, and the lock opens only for 01.`);
  return no(`${skips} The lock stayed shut. ${advice}`);
}
