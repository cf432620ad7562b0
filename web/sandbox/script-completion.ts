import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { localCompletionSource } from '@codemirror/lang-javascript';
import { syntaxTree } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { BENCH_HELP, type Help, OTHER_MEMBER_HELP, TOOL_HELP, TRACE_HELP } from './script-names.ts';

const NO_CODE = ['LineComment', 'BlockComment', 'String', 'TemplateString', 'VariableDefinition'];
const MATHS = ['abs', 'min', 'max', 'sqrt', 'floor', 'ceil', 'round', 'log2'];

/** `withheld` names are not offered. */
export function scriptCompletion(withheld: string[]): Extension {
  const offered = (help: Record<string, Help>): Completion[] =>
    Object.entries(help)
      .filter(([label]) => !withheld.includes(label))
      .map(([label, [usage, meaning]], place) => ({ label, detail: meaning, info: usage, boost: -place }));

  function optionsAfter(owner?: string): Completion[] {
    if (owner === undefined)
      return [
        { label: 'bench', detail: 'the traces and the device' },
        { label: 'Math' },
        ...offered(TOOL_HELP),
      ];
    if (owner === 'bench') return offered(BENCH_HELP);
    if (owner === 'console') return [{ label: 'log', detail: 'prints a line' }];
    if (owner === 'Math') return MATHS.map((label) => ({ label }));
    return offered({ ...TRACE_HELP, ...OTHER_MEMBER_HELP });
  }

  function complete(context: CompletionContext): CompletionResult | null {
    if (NO_CODE.includes(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const before = context.matchBefore(/[\w\])]*\.?\w*/)?.text ?? '';
    const word = /\w*$/.exec(before)?.[0] ?? '';
    const owner = /^(.+)\.\w*$/.exec(before)?.[1];
    const isNumber = /^\d/.test(owner ?? word);
    if (isNumber || (owner === undefined && word === '' && !context.explicit)) return null;
    return { from: context.pos - word.length, options: optionsAfter(owner), validFor: /^\w*$/ };
  }

  return autocompletion({ override: [complete, localCompletionSource], icons: false });
}
