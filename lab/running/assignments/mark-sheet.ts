// The marks, for a spreadsheet and in a sentence.
import Papa from 'papaparse';
import { formatCount } from '../../../common/format.ts';
import { readText, type Source } from '../../traces/tables/source.ts';
import { type Assignment, folderOf } from './assignment.ts';
import type { Marks, Row, TaskMark } from './marks.ts';
import { tasksOf } from './task-list.ts';

/** What a spreadsheet would take for a formula, also after white space. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;

const FIRST_FIELDS = ['Name', 'ID', 'Status', 'Percent', 'Flags', 'File', 'Saved at', 'Folder'];

const TASK_FIELDS = {
  key: ['right', 'out of', 'answer', 'reasons'],
  defence: ['points', 'out of', 'modelled cycles', 'verdict', 'code', 'reasons'],
};

function cellsOf({ right, of, judgement, answer, reason }: TaskMark): (string | number | undefined)[] {
  return [right, of, ...(judgement ? [judgement.cycles, judgement.message] : []), answer, reason];
}

/** Whether it starts as `marksAsCsv` writes it. A spreadsheet that saves it again drops the quotation marks. */
export async function isMarkSheet(source: Source): Promise<boolean> {
  const start = await readText(source, 256);
  return start.startsWith(FIRST_FIELDS.map((field) => `"${field}"`).join(','));
}

export const describeFlags = ({ flags }: Row): string =>
  flags.map(({ kind, detail }) => `${kind}: ${detail}`).join(' ');

export function summarise({ rows, refused }: Marks): string {
  const count = (test: (row: Row) => unknown): string => formatCount(rows.filter(test).length);
  return `Handed in: ${count(({ counted }) => counted)} of ${formatCount(rows.length)}. Flagged: ${count(({ flags }) => flags.length)}. Files that could not be marked: ${formatCount(refused.length)}.`;
}

/** A row for each student, then one for each file that is nobody's. The byte-order mark tells Excel that it is UTF-8. */
export function marksAsCsv(assignment: Assignment, { rows, refused }: Marks): string {
  const fields = [
    ...FIRST_FIELDS,
    ...tasksOf(assignment).flatMap(({ kind, name }) => TASK_FIELDS[kind].map((what) => `${name}: ${what}`)),
  ];
  const students = rows.map((row) => {
    const { student, counted } = row;
    return [
      student.name,
      student.id,
      counted ? 'marked' : 'missing',
      counted?.percent,
      describeFlags(row),
      counted?.file,
      counted?.savedAt,
      folderOf(student),
      ...(counted?.marks.flatMap(cellsOf) ?? []),
    ];
  });
  const files = refused.map(({ file, problem }) => ['', '', 'not marked', undefined, problem, file]);
  const data = [...students, ...files].map((row) => fields.map((_, column) => row[column]));
  // Text is always quoted, or a spreadsheet that splits at semicolons could find a formula in the middle of a cell.
  const quotes = (cell: unknown): boolean => typeof cell === 'string';
  return `\ufeff${Papa.unparse({ fields, data }, { escapeFormulae: FORMULA, quotes })}\r\n`;
}
