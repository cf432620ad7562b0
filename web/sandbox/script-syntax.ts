// Reads an attack script with the editor's parser, without running any of it.
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { formatCount } from '../../common/format.ts';
import type { Problem } from '../../lab/running/scripting/messages.ts';
import { IMPORTS, LONGEST_SOURCE, syntaxErrorAt } from './syntax.ts';

const C_DECLARATION = /\b(?:unsigned|int|long|float|double|char|bool|size_t|u?int\d+_t)\s+[a-z_]/i;
const BENCH_USE = /^bench\.(read|call|glitch|prepare|attack)$/;

/** Where a call's value is used at once, and so cannot be meant for Promise.all. */
const USES_AT_ONCE = ['VariableDeclaration', 'AssignmentExpression', 'MemberExpression', 'ForOfSpec'];

function placeOf(source: string, position: number): Required<Omit<Problem, 'message'>> {
  const lines = source.slice(0, position).split('\n');
  return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
}

function positionsOf(
  source: string,
  isWanted: (type: { name: string; isError: boolean }) => boolean,
): number[] {
  const positions: number[] = [];
  javascriptLanguage.parser.parse(source).iterate({
    enter({ type, from }) {
      if (isWanted(type)) positions.push(from);
    },
  });
  return positions;
}

/** Why the script is not even started. */
export function objectionToScript(source: string): Problem | undefined {
  if (source.length > LONGEST_SOURCE)
    return { message: `A script can have at most ${formatCount(LONGEST_SOURCE)} characters.` };
  const [position] = positionsOf(source, ({ name }) => IMPORTS.includes(name));
  if (position === undefined) return undefined;
  const message = 'A script cannot import code here. The bench and the statistics are there already.';
  return { message, ...placeOf(source, position) };
}

export function syntaxProblemIn(source: string): Problem | undefined {
  const [position] = positionsOf(source, ({ isError }) => isError);
  if (position === undefined) return undefined;
  const { line, advice } = syntaxErrorAt(source, position);
  if (C_DECLARATION.test(source.split('\n')[line - 1] ?? ''))
    return {
      line,
      message: 'JavaScript has no types such as int. Declare a variable with let, as in: let i = 0;',
    };
  const place = placeOf(source, position);
  return { message: `There is a syntax error ${advice}`, ...(place.line === line ? place : { line }) };
}

/** Each use of the bench whose result is taken without `await`. */
export function missingAwaitsIn(source: string): Problem[] {
  const problems: Problem[] = [];
  javascriptLanguage.parser.parse(source).iterate({
    enter({ name, from, node: { firstChild, parent } }) {
      if (name !== 'CallExpression' || !USES_AT_ONCE.includes(parent?.name ?? '')) return;
      const called = source.slice(firstChild?.from, firstChild?.to);
      const isChained = /\.(then|catch|finally)$/.test(source.slice(parent?.from, parent?.to));
      if (BENCH_USE.test(called) && !isChained)
        problems.push({
          message: `${called} takes time, so write await before it.`,
          ...placeOf(source, from),
        });
    },
  });
  return problems;
}
