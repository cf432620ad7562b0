// A report in words and tables, which the terminal, the page and the saved file all show.
import { formatAddress, formatCount } from '../../emulator/errors.ts';
import { type Finding, WHAT_DIFFERS } from '../constant-time/check.ts';
import { describeTerms } from '../scope/blame.ts';
import { OUTCOMES } from '../sweep/sweep.ts';
import type { Report, Where } from './report.ts';

export interface Chapter {
  title: string;
  passed: boolean;
  paragraphs: string[];
  headings: string[];
  rows: string[][];
}

export function describeWhere({ file, line, address }: Omit<Where, 'source' | 'function'>): string {
  return file === null ? formatAddress(address) : `${file.split(/[/\\]/).slice(-2).join('/')}:${line ?? ''}`;
}

export const FINDING_HEADINGS = ['What', 'Depends on', 'Instruction', 'Function', 'Where'];

export function rowOfFinding(finding: Finding): string[] {
  const { kind, dependsOn, instruction, caller } = finding;
  const where = describeWhere(finding) + (caller ? `, called from ${describeWhere(caller)}` : '');
  return [WHAT_DIFFERS[kind], dependsOn.join(', '), instruction, finding.function ?? '', where];
}

/** The last column is left out where no source was given. */
function withSources(
  headings: string[],
  found: Where[],
  rows: string[][],
): Pick<Chapter, 'headings' | 'rows'> {
  if (found.every(({ source }) => source === null)) return { headings, rows };
  return {
    headings: [...headings, 'Source'],
    rows: rows.map((row, at) => [...row, found[at]?.source ?? '']),
  };
}

export function chaptersOf({ tvla, constantTime, sweep, experiment }: Report): Chapter[] {
  const chapters: Chapter[] = [];
  if (tvla) {
    const { passed, explanation, lines, maxT, threshold, traces } = tvla;
    const bare =
      !passed && experiment.window === null
        ? [
            'The whole call was tested, so lines that only move the bare input, key or output are listed too. To test a protection alone, make its function the window.',
          ]
        : [];
    chapters.push({
      ...{ title: 'Power: leakage test (TVLA)', passed },
      paragraphs: [
        `${explanation} With ${formatCount(traces)} traces the greatest |t| is ${maxT.toFixed(1)}, and the threshold ${threshold.toFixed(1)}.`,
        ...bare,
      ],
      ...withSources(
        ['|t|', 'Samples', 'Leaks through', 'Instruction', 'Function', 'Where'],
        lines,
        lines.map((leak) => [
          leak.maxT.toFixed(1),
          formatCount(leak.samples),
          describeTerms(leak),
          leak.instruction,
          leak.function ?? '',
          describeWhere(leak),
        ]),
      ),
    });
  }
  if (constantTime) {
    const { passed, explanation, findings } = constantTime;
    chapters.push({
      title: 'Time: constant-time check',
      passed,
      paragraphs: [explanation],
      ...withSources(FINDING_HEADINGS, findings, findings.map(rowOfFinding)),
    });
  }
  if (sweep) {
    const { passed, explanation, counts, breaches } = sweep;
    const tally = OUTCOMES.map((outcome) => `${formatCount(counts[outcome])} ${outcome}`).join(', ');
    chapters.push({
      ...{ title: 'Faults: sweep', passed, paragraphs: [`${explanation} In all: ${tally}.`] },
      ...withSources(
        ['Fault', 'Function', 'Where'],
        breaches,
        breaches.map((each) => [each.faults.join(' '), each.function ?? '', describeWhere(each)]),
      ),
    });
  }
  return chapters;
}

export function settingsOf({
  experiment: { device, switches, cpu, model, noise, window, seed },
}: Report): [string, string][] {
  const own = typeof device === 'string' ? undefined : device;
  const rows = {
    'SHA-256': own?.firmware,
    Calls: own?.calls.join('; '),
    Stubs: own?.stubs?.join('; '),
    Memory: own?.memory?.join('; '),
    Switches: Object.entries(switches)
      .map((pair) => pair.join('='))
      .join('; '),
    Core: `Cortex-${cpu.toUpperCase()}`,
    'Leakage model': `${model}, with noise of ${noise} leaked bits, on ${window ?? 'the whole call'}`,
    Seed: String(seed),
  };
  return Object.entries(rows).flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : []));
}

export const CAVEAT =
  'Cycles and leakage are modelled, and are not fitted to any chip. What is found here is worth mending. Finding nothing does not show that a product is safe.';
