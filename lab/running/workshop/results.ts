// Whether code still computes the right thing, and at what price.
import { itemAt } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import { fromWords } from '../../../common/numbers.ts';
import { withoutAdvice } from '../../../emulator/firmware/crash.ts';
import type { Experiment } from '../../core/experiment.ts';
import { secretSeed } from '../../core/seed.ts';
import type { Location } from '../../evaluation/taint/locations.ts';
import type { Ending } from '../../victim/results.ts';
import type { Job } from '../../workers/job.ts';
import type { Held } from '../../workers/remote.ts';
import type { Caller } from './calls.ts';
import { Cases } from './cases.ts';
import { findingsAt } from './findings.ts';
import type * as tasks from './tasks.ts';
import type { Case, Failure, Price, Results, TrialOptions } from './types.ts';

/** Code has hung after this many instructions, and so many times the reference's. */
const LEAST_LIMIT = 2 ** 24;
const PATIENCE = 16;

/** The same where there is no reference: about a second. */
const LIMIT_ALONE = 2 ** 28;

/** Each has its image. */
export interface Contenders {
  edited: Experiment;
  original?: Experiment;
  reference?: Experiment;
}

/** A case, with the code's answer and the right one. */
export interface Made extends Case {
  got: Ending;
  expected?: Ending;
}

export interface Tested {
  results: Results;
  /** The rest is there only if the results are right. */
  price?: Price;
  made?: Made[];
  /** The instructions after which a call of the code has hung. */
  limit?: number;
}

type Meaning = NonNullable<TrialOptions['meaningOf']>;

const refuses = ({ alarm, output }: Ending): boolean =>
  alarm || (output !== null && output.length > 0 && !output.some(Boolean));

function faultIn({ got, expected, isInvalid }: Made, meaningOf: Meaning): Failure['kind'] | undefined {
  if (expected?.output === null) return undefined;
  if (!got.output) return got.ending === 'hung' ? 'hang' : 'crash';
  if (!expected) return undefined;
  if (isInvalid) return refuses(expected) && !refuses(got) ? 'wrong' : undefined;
  const isOutputRight = toHex(meaningOf(got.output)) === toHex(meaningOf(expected.output));
  const isResultRight = expected.result.length === 0 || got.result.join() === expected.result.join();
  if (!isOutputRight || !isResultRight) return 'wrong';
  return got.alarm && !expected.alarm ? 'alarm' : undefined;
}

function describeAnswer({ output, result, alarm }: Ending, meaningOf: Meaning): string {
  const parts = [
    output?.length && toHex(meaningOf(output)),
    result.length > 0 && `returns ${fromWords(result)}`,
    alarm && 'raises the alarm',
  ];
  return parts.filter(Boolean).join(', ') || 'nothing';
}

/** Only its advice on the stack suits code that the user has at hand. */
function describeCrash(crash: string): string {
  const told = crash.includes('stack of') ? crash : withoutAdvice(crash);
  return told.replace(/^crashed at .*?: /, '');
}

async function diagnose(
  caller: Held<Caller>,
  { device, limit }: Experiment,
  { made, kept, kind }: { made: Made; kept: Uint8Array[]; kind: Failure['kind'] },
): Promise<{ place: Location; deed: string; message: string }> {
  const { got, expected, isInvalid } = made;
  if (kind === 'hang')
    return {
      place: await caller.findLoop(made, kept, Object.keys(device.code?.files ?? {})),
      deed: `does not return: it was still running after ${formatCount(limit)} instructions. Look for a loop that never ends.`,
      message: 'The call was still going round here when it was stopped.',
    };
  if (kind === 'crash')
    return {
      place: await caller.findCrash(made, kept),
      deed: `crashes: ${describeCrash(got.crash ?? '')}`,
      message: 'The call crashed here.',
    };
  if (kind === 'alarm')
    return {
      place: await caller.findWriter(made, kept, 'alarm'),
      deed: 'raises the alarm, though there was no fault.',
      message: 'This raised the alarm without a fault.',
    };
  const wrong = got.output?.findIndex((byte, at) => byte !== expected?.output?.[at]) ?? -1;
  const isBlank = wrong < 0 || got.output?.[wrong] === 0;
  return {
    place: await caller.findWriter(made, kept, wrong < 0 ? 'result' : wrong),
    deed: isInvalid ? 'gives an answer, where it must refuse.' : 'gives the wrong answer.',
    message: isBlank ? 'This call did not give the right answer.' : 'The wrong answer was last written here.',
  };
}

/** The first case that went wrong, if one did. */
async function findFailure(
  caller: Held<Caller>,
  experiment: Experiment,
  all: Made[],
  meaningOf: Meaning,
): Promise<Results | undefined> {
  const index = all.findIndex((made) => faultIn(made, meaningOf));
  const made = all[index];
  const kind = made && faultIn(made, meaningOf);
  if (!made || !kind) return undefined;

  const { values, got, expected, followsLast, description } = made;
  const kept = followsLast ? itemAt(all, index - 1).got.kept : [];
  const { place, deed, message } = await diagnose(caller, experiment, { made, kept, kind });
  const typed = (bytes: Uint8Array): string | undefined =>
    (experiment.device.alphabet ? String.fromCharCode(...bytes) : toHex(bytes)) || undefined;
  const failure = {
    kind,
    key: typed(values.key),
    input: typed(values.input),
    random: toHex(values.random) || undefined,
    expected: expected && describeAnswer(expected, meaningOf),
    got: got.output ? describeAnswer(got, meaningOf) : undefined,
    finding: findingsAt([place], got.output ? 'wrong' : 'crash', () => message)[0],
  };
  return { isRight: false, calls: index + 1, explanation: `For ${description}, the code ${deed}`, failure };
}

function explainPass(made: Made[], hasReference: boolean): string {
  const calls = countOf(made.length, 'call');
  if (!hasReference)
    return `It returns in all of ${calls} on fresh keys and inputs. There is no original to compare its answers with.`;
  const special = [
    made.some(({ isNearMiss }) => isNearMiss) && ', near misses among them',
    made.some(({ isInvalid }) => isInvalid) && ', invalid ones among them',
  ];
  return `It gives the right answer in all of ${calls} on fresh keys and inputs${special.find(Boolean) ?? ''}.`;
}

function mostCyclesOf(cases: Case[], endings: Ending[]): number {
  return Math.max(...endings.filter((_, at) => !itemAt(cases, at).isInvalid).map(({ cycles }) => cycles));
}

export async function testResults(
  job: Job,
  { edited, original, reference = original }: Contenders,
  { cases: more, meaningOf = (output) => output, seed = secretSeed() }: TrialOptions,
): Promise<Tested> {
  const open = (experiment: Experiment): Held<Caller> =>
    job.nextWorker().hold<typeof tasks>('running/workshop').openCaller(experiment);
  const cases = await Cases.open(reference ?? edited, seed);
  const essential = await cases.essential(more);
  const oracle = reference && open(reference);
  const expected = (await oracle?.make(essential, true)) ?? [];
  const crash = expected[0]?.crash;
  if (crash) throw new UserError(`There is nothing to compare the code with: the original ${crash}`);

  const longest = Math.max(0, ...expected.map(({ instructions }) => instructions));
  const limit = reference ? LEAST_LIMIT + PATIENCE * longest : LIMIT_ALONE;
  const limited = { ...edited, limit };
  const caller = open(limited);
  const joined = (list: Case[], got: Ending[], right: Ending[] = []): Made[] =>
    got.map((ending, at) => ({ ...itemAt(list, at), got: ending, expected: right[at] }));

  let made: Made[];
  try {
    made = joined(essential, await caller.make(essential, true), expected);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const explanation = `The code cannot be called. ${error.message}`;
    return { results: { isRight: false, calls: 0, explanation, failure: { kind: 'unusable' } } };
  }
  if (!made.some((each) => faultIn(each, meaningOf))) {
    const further = await cases.further(
      mostCyclesOf(essential, reference ? expected : made.map(({ got }) => got)),
    );
    const [got, right] = await Promise.all([caller.make(further, false), oracle?.make(further, false)]);
    made.push(...joined(further, got, right));
  }
  const failed = await findFailure(caller, limited, made, meaningOf);
  if (failed) return { results: failed };

  const answers = made.map(({ got }) => got);
  const asBefore =
    original === reference
      ? made.flatMap((each) => each.expected ?? [])
      : original && (await open(original).make(made, true));
  const price = {
    cycles: mostCyclesOf(made, answers),
    original: original && mostCyclesOf(made, asBefore ?? []),
  };
  const explanation = explainPass(made, reference !== undefined);
  return { results: { isRight: true, calls: made.length, explanation }, price, made, limit };
}
