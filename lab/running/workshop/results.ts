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
  if (!got.output) return got.ending === 'hung' ? 'hang' : 'crash';
  if (!expected?.output) return undefined;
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
  row: Made[],
  kind: Failure['kind'],
): Promise<{ place: Location; deed: string; message: string }> {
  const { got, expected, isInvalid } = row.at(-1) as Made;
  if (kind === 'hang')
    return {
      place: await caller.findLoop(row, Object.keys(device.code?.files ?? {})),
      deed: `does not return: it was still running after ${formatCount(limit)} instructions. Look for a loop that never ends.`,
      message: 'The call was still going round here when it was stopped.',
    };
  if (kind === 'crash')
    return {
      place: await caller.findCrash(row),
      deed: `crashes: ${describeCrash(got.crash ?? '')}`,
      message: 'The call crashed here.',
    };
  if (kind === 'alarm')
    return {
      place: await caller.findWriter(row, 'alarm'),
      deed: 'raises the alarm, though there was no fault.',
      message: 'This raised the alarm without a fault.',
    };
  const wrong = got.output?.findIndex((byte, at) => byte !== expected?.output?.[at]) ?? -1;
  const isBlank = wrong < 0 || got.output?.[wrong] === 0;
  return {
    place: await caller.findWriter(row, wrong < 0 ? 'result' : wrong),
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

  const { values, got, expected, description } = made;
  const first = all.findLastIndex(({ followsLast }, at) => at <= index && !followsLast);
  const { place, deed, message } = await diagnose(caller, experiment, all.slice(first, index + 1), kind);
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

function mostCyclesOf(made: Made[], endingOf: (each: Made, at: number) => Ending | undefined): number {
  return Math.max(...made.map((each, at) => (each.isInvalid ? 0 : (endingOf(each, at)?.cycles ?? 0))));
}

/** A call on which the reference crashes or hangs has no right answer. Nor have those that follow it in a row. */
function withAnswers<Each extends Case>(cases: Each[], answers: Ending[]): (Each & { expected: Ending })[] {
  let isAnswered = true;
  return cases.flatMap((each, at) => {
    const expected = answers[at];
    isAnswered = expected?.crash === null && (isAnswered || !each.followsLast);
    return expected && isAnswered ? { ...each, expected } : [];
  });
}

/** The reference itself may be led astray by what a call left behind. Its answer after a reset is right too. */
async function withFreshAnswers(oracle: Held<Caller>, made: Made[], meaningOf: Meaning): Promise<Made[]> {
  const doubted = made.filter((each) => each.followsLast && faultIn(each, meaningOf));
  if (doubted.length === 0) return made;
  const answers = await oracle.make(doubted.map(({ description, values }) => ({ description, values })));
  return made.map((each) => {
    const expected = answers[doubted.indexOf(each)];
    return expected?.output ? { ...each, expected } : each;
  });
}

function withEndings<Each extends Case>(cases: Each[], endings: Ending[]): (Each & { got: Ending })[] {
  return endings.map((got, at) => ({ ...itemAt(cases, at), got }));
}

export async function testResults(
  job: Job,
  { edited, original, reference = original }: Contenders,
  { cases: more, meaningOf = (output) => output, seed = secretSeed() }: TrialOptions,
): Promise<Tested> {
  const open = (experiment: Experiment): Held<Caller> =>
    job.nextWorker().hold<typeof tasks>('running/workshop').openCaller(experiment);
  const cases = await Cases.open(reference ?? edited, seed);
  const oracle = reference && open(reference);
  const asked = await cases.essential(more);
  const answers = (await oracle?.make(asked)) ?? [];
  const crash = answers[0]?.crash;
  if (crash) throw new UserError(`There is nothing to compare the code with: the original ${crash}`);
  const essential: Omit<Made, 'got'>[] = oracle ? withAnswers(asked, answers) : asked;

  const longest = Math.max(...essential.map(({ expected }) => expected?.instructions ?? 0));
  const limit = oracle ? LEAST_LIMIT + PATIENCE * longest : LIMIT_ALONE;
  const limited = { ...edited, limit };
  const caller = open(limited);
  const settled = async (made: Made[]): Promise<Made[]> =>
    oracle ? withFreshAnswers(oracle, made, meaningOf) : made;

  let made: Made[];
  try {
    made = await settled(withEndings(essential, await caller.make(essential, { stops: 'at a hang' })));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const explanation = `The code cannot be called. ${error.message}`;
    return { results: { isRight: false, calls: 0, explanation, failure: { kind: 'unusable' } } };
  }
  if (!made.some((each) => faultIn(each, meaningOf))) {
    const further = await cases.further(mostCyclesOf(made, ({ expected, got }) => expected ?? got));
    const [got, right] = await Promise.all([
      caller.make(further, { stops: 'in time' }),
      oracle?.make(further, { stops: 'in time', limit }),
    ]);
    const ended = withEndings(further, got);
    made.push(...(await settled(right ? withAnswers(ended, right) : ended)));
  }
  const failed = await findFailure(caller, limited, made, meaningOf);
  if (failed) return { results: failed };

  const ofOriginal = original && original !== reference ? await open(original).make(made) : undefined;
  const price = {
    cycles: mostCyclesOf(made, ({ got }) => got),
    original: original && mostCyclesOf(made, ({ expected }, at) => ofOriginal?.[at] ?? expected),
    isOriginalNative: original && !original.device.code,
  };
  const explanation = explainPass(made, reference !== undefined);
  return { results: { isRight: true, calls: made.length, explanation }, price, made, limit };
}
