// How the command line and the app both put the tables into words.
import { formatCount } from '../../../common/format.ts';
import type { Column, Line, Row } from '../../evaluation/costs/paper.ts';
import type { PaperTables } from './tables.ts';

/** A whole number gets no decimal, as it is most likely a paper's rounded figure. */
function formatOverhead(percent: number): string {
  const digits = Math.abs(percent).toFixed(Number.isInteger(percent) ? 0 : 1);
  return `${Number(digits) === 0 ? '' : percent < 0 ? '−' : '+'}${digits}%`;
}

/** Empty where there is no figure. */
export function formatCell({ values }: Row, { key, unit }: Column): string {
  const value = values[key];
  if (value === undefined) return '';
  if (typeof value === 'string') return value;
  if (typeof value === 'object')
    return Object.entries(value)
      .flatMap(([letter, count]) => (count === 0 ? [] : `${count}${letter}`))
      .join(' + ');
  if (unit === 'share') return `${value.toFixed(1)}%`;
  if (unit === 'overhead') return formatOverhead(value);
  const whole = formatCount(Math.round(value));
  if (unit === 'ratio') return `${value < 100 ? value.toFixed(2) : whole}×`;
  return whole;
}

/** Each once. A note's number is its place here, from 1. */
export const notesOf = (rows: Row[]): string[] => [...new Set(rows.flatMap(({ note }) => note ?? []))];

/** Runs of neighbours that share a group. */
export function groupsOf<Member extends { group?: string }>(
  all: Member[],
): { group?: string; members: Member[] }[] {
  const groups: { group?: string; members: Member[] }[] = [];
  for (const member of all) {
    const last = groups.at(-1);
    if (last && last.group === member.group) last.members.push(member);
    else groups.push({ group: member.group, members: [member] });
  }
  return groups;
}

export function describeLine({ name, points }: Line): string {
  return `${name}: ${points.map(({ x, y }) => `${formatOverhead(y)} at ${formatCount(x)}`).join(', ')}.`;
}

export function describeMethod({ compiler, cpus, seed }: PaperTables): string {
  const cores = cpus.map((cpu) => `Cortex-${cpu.toUpperCase()}`).join(' and ');
  return `Our figures were measured on an emulated ${cores} with seed ${seed}. The firmware is from ${compiler} at -O2, without loop unrolling. Our cycles are modelled, for memory with no wait states; the paper’s are from a board.`;
}
