// A report in words and tables, which the terminal, the page and the saved file all show.
import { formatCount } from '../../../common/format.ts';
import { coreName } from '../../../emulator/machine.ts';
import { describeTerms } from '../../scope/blame.ts';
import { FINDING_HEADINGS, remarksOn, rowOfFinding } from '../constant-time/wording.ts';
import { OUTCOMES } from '../sweep/sweep.ts';
import type { Allowed } from '../taint/allowances.ts';
import { describeGaps } from '../taint/evidence.ts';
import { describeLocation } from '../taint/locations.ts';
import type { Breach, FaultSection } from './faults.ts';
import { type Check, CHECKS, type Where } from './plan.ts';
import type { Leak, PowerSection } from './power-section.ts';
import type { Report, TimeSection } from './report.ts';

export interface Listing {
  /** Empty for what the check is there to find. */
  caption: string;
  headings: string[];
  rows: string[][];
}

export interface Chapter {
  check: Check;
  title: string;
  verdict: 'nothing found' | 'failed' | 'not tested';
  paragraphs: string[];
  /** Only those that have rows. */
  listings: Listing[];
}

const TITLES: Record<Check, string> = {
  tvla: 'Power: leakage tests (TVLA)',
  'constant-time': 'Time: constant-time check',
  sweep: 'Faults: sweep',
};

/** How one kind of finding is listed. */
interface Columns<Found> {
  headings: string[];
  rowOf: (found: Found) => string[];
}

/** The last column is left out where no source was given. */
function listingOf<Found extends Where>(
  caption: string,
  { headings, rowOf }: Columns<Found>,
  found: Found[],
): Listing {
  if (found.every(({ source }) => source === null)) return { caption, headings, rows: found.map(rowOf) };
  return {
    caption,
    headings: [...headings, 'Source'],
    rows: found.map((each) => [...rowOf(each), each.source ?? '']),
  };
}

export const ALLOWED_CAPTION = 'Allowed, and so failing nothing';

function allowedListing<Found extends Where>(columns: Columns<Found>, found: Allowed<Found>[]): Listing {
  const withRule: Columns<Allowed<Found>> = {
    headings: ['Allowed by', ...columns.headings],
    rowOf: (each) => [each.allowedBy, ...columns.rowOf(each)],
  };
  return listingOf(ALLOWED_CAPTION, withRule, found);
}

const LEAK_COLUMNS: Columns<Leak> = {
  headings: ['|t|', 'Samples', 'Secret', 'Models', 'Leaks through', 'Instruction', 'Function', 'Where'],
  rowOf: (leak) => [
    leak.maxT.toFixed(1),
    formatCount(leak.samples),
    leak.varied.join(', '),
    leak.models.join(', '),
    describeTerms(leak),
    leak.instruction,
    leak.function ?? '',
    describeLocation(leak),
  ],
};

const TERMS_COLUMN = LEAK_COLUMNS.headings.indexOf('Leaks through');

/** For samples that are not traced to a term. */
const PLAIN_LEAK_COLUMNS: Columns<Leak> = {
  headings: LEAK_COLUMNS.headings.toSpliced(TERMS_COLUMN, 1),
  rowOf: (leak) => LEAK_COLUMNS.rowOf(leak).toSpliced(TERMS_COLUMN, 1),
};

type Repeated<Found> = Found & { times: number };

/** A loop gives the same breach in every turn. The first stands for those at one address, with one input. */
function withoutRepeats<Found extends Breach>(breaches: Found[]): Repeated<Found>[] {
  const firsts = new Map<string, Repeated<Found>>();
  for (const breach of breaches) {
    const name = `${breach.address} ${breach.input}`;
    const first = firsts.get(name) ?? { ...breach, times: 0 };
    firsts.set(name, { ...first, times: first.times + 1 });
  }
  return [...firsts.values()];
}

const BREACH_COLUMNS: Columns<Repeated<Breach>> = {
  headings: ['Fault', 'With', 'Function', 'Where'],
  rowOf: (breach) => [
    breach.faults.join(' ') + (breach.times > 1 ? ` and ${formatCount(breach.times - 1)} more` : ''),
    breach.input,
    breach.function ?? '',
    describeLocation(breach),
  ],
};

type Contents = Pick<Chapter, 'paragraphs' | 'listings'>;

function powerContents(section: PowerSection, isWholeCall: boolean): Contents {
  const { explanation, lines, paths, setApart, allowed, maxT, threshold, traces } = section;
  const strongest = `In the strongest test, with ${formatCount(traces)} traces, the greatest |t| is ${maxT.toFixed(1)} and the threshold ${threshold.toFixed(1)}.`;
  const advice =
    'The whole call was tested, so code that takes a secret in bare counts too. To test a protection alone, make its function the window, or put the secret under its mask in an earlier call.';
  return {
    paragraphs: [
      `${explanation} ${strongest}`,
      ...(lines.length > 0 && isWholeCall ? [advice] : []),
      ...describeGaps(section),
    ],
    listings: [
      listingOf('Where the paths part, with the samples that differ after it', PLAIN_LEAK_COLUMNS, paths),
      listingOf(paths.length > 0 ? 'What leaks while the paths are in step' : '', LEAK_COLUMNS, lines),
      listingOf('Set apart, as they only move the result', PLAIN_LEAK_COLUMNS, setApart),
      allowedListing(PLAIN_LEAK_COLUMNS, allowed),
    ],
  };
}

function timeContents(section: TimeSection): Contents {
  const columns = { headings: FINDING_HEADINGS, rowOf: rowOfFinding };
  return {
    paragraphs: [section.explanation, ...remarksOn(section)],
    listings: [listingOf('', columns, section.findings), allowedListing(columns, section.allowed)],
  };
}

function faultContents({ explanation, counts, breaches, allowed }: FaultSection): Contents {
  const tally = OUTCOMES.map((outcome) => `${formatCount(counts[outcome])} ${outcome}`).join(', ');
  return {
    paragraphs: [`${explanation} In all: ${tally}.`],
    listings: [
      listingOf('', BREACH_COLUMNS, withoutRepeats(breaches)),
      allowedListing(BREACH_COLUMNS, withoutRepeats(allowed)),
    ],
  };
}

export function chaptersOf({ tvla, constantTime, sweep, experiment, untested }: Report): Chapter[] {
  const made = {
    tvla: tvla && { passed: tvla.passed, ...powerContents(tvla, experiment.window === null) },
    'constant-time': constantTime && { passed: constantTime.passed, ...timeContents(constantTime) },
    sweep: sweep && { passed: sweep.passed, ...faultContents(sweep) },
  };
  return CHECKS.flatMap((check): Chapter[] => {
    const title = TITLES[check];
    const lack = untested[check];
    if (lack !== undefined)
      return [{ check, title, verdict: 'not tested', paragraphs: [lack], listings: [] }];
    if (!made[check]) return [];
    const { passed, paragraphs, listings } = made[check];
    const verdict = passed ? 'nothing found' : 'failed';
    return [{ check, title, verdict, paragraphs, listings: listings.filter(({ rows }) => rows.length > 0) }];
  });
}

export function settingsOf({ experiment, tvla, allow }: Report): [string, string][] {
  const { device, switches, cpu, noise, window, seed } = experiment;
  const own = typeof device === 'string' ? undefined : device;
  const models = [...new Set(tvla?.tests.map(({ model }) => model))].join(', ');
  const rows = {
    'SHA-256': own?.firmware,
    Calls: own?.calls.join('; '),
    Stubs: own?.stubs?.join('; '),
    Memory: own?.memory?.join('; '),
    Switches: Object.entries(switches)
      .map((pair) => pair.join('='))
      .join('; '),
    Core: coreName(cpu),
    'Leakage models':
      models && `${models}, with noise of ${noise} leaked bits, on ${window ?? 'the whole call'}`,
    Allowed: allow.join('; '),
    Seed: String(seed),
  };
  return Object.entries(rows).flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : []));
}

export const CAVEAT =
  'Cycles and leakage are modelled, and are not fitted to any chip. What is found here is worth mending. Finding nothing does not show that a product is safe.';
