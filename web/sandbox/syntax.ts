// Reads typed code with the editor's parser, without running any of it.
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';

/** Typed code must fit in a link, with room for the rest of the set-up. */
export const LONGEST_SOURCE = 20_000;

const NOT_STATEMENTS = ['LineComment', 'BlockComment', ';'];
const FUNCTIONS = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunction'];
export const IMPORTS = ['DynamicImport', 'ImportDeclaration'];

/** The advice completes "There is a syntax error …". */
export function syntaxErrorAt(source: string, position: number): { line: number; advice: string } {
  const before = source.slice(0, position);
  const [rest = ''] = source.slice(position).trim().split('\n');
  const line = (rest ? before : before.trimEnd()).split('\n').length;
  const advice = rest
    ? `near “${rest.slice(0, 24)}”. Check the brackets and operators there.`
    : 'where the code ends too soon. A closing bracket or a value may be missing.';
  return { line, advice };
}

/** For the messages. */
const PREDICTION = { noun: 'prediction', example: 'weight(sbox(input ^ guess))', given: 'input and guess' };

/** The body of a function that returns the code's value, with every line where it was typed. */
export function functionBody(source: string, { noun, example, given } = PREDICTION): string {
  if (source.length > LONGEST_SOURCE)
    throw new UserError(`A ${noun} can have at most ${formatCount(LONGEST_SOURCE)} characters.`);
  const tree = javascriptLanguage.parser.parse(source);
  tree.iterate({
    enter({ type, from }) {
      if (type.isError) {
        const { line, advice } = syntaxErrorAt(source, from);
        throw new UserError(`There is a syntax error on line ${line}, ${advice}`);
      }
      if (IMPORTS.includes(type.name))
        throw new UserError(`A ${noun} cannot import code: it has no access to the network.`);
    },
  });

  const statements = [];
  for (let node = tree.topNode.firstChild; node; node = node.nextSibling)
    if (!NOT_STATEMENTS.includes(node.name)) statements.push(node);
  const [only, second] = statements;
  if (!only) throw new UserError(`The ${noun} is empty. Try ${example}.`);
  if (second) return source;
  if (FUNCTIONS.includes(only.name) || FUNCTIONS.includes(only.firstChild?.name ?? ''))
    throw new UserError(`Write only the inside of the function: ${given} are there already.`);
  if (only.name !== 'ExpressionStatement') return source;
  return `${source.slice(0, only.from)}return ${source.slice(only.from)}`;
}
