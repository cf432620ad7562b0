import { closeBrackets } from '@codemirror/autocomplete';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { describeProblem } from '../../lab/running/scripting/frame.ts';
import type { Problem } from '../../lab/running/scripting/messages.ts';
import type { EditorDiagnostic } from '../editor/diagnostics.ts';
import { Editor, type EditorHandle } from '../editor/Editor.tsx';
import { scriptCompletion } from './script-completion.ts';
import { BENCH_HELP, TOOL_HELP, TRACE_HELP } from './script-names.ts';
import { missingAwaitsIn, objectionToScript, syntaxProblemIn } from './script-syntax.ts';
import { yourPart } from './your-part.ts';
import './ScriptEditor.css';

export interface ScriptEditorProps {
  value: string;
  onChange: (value: string) => void;
  label: string;
  onRun: () => void;
  /** What stopped the run of this very text, on each device. */
  problems: Problem[];
  /** The names that it may not use. */
  withheld: string[];
}

/** Half-typed code is always wrong, so it is looked at only after a pause. */
const PAUSE_MS = 900;

function diagnosticsIn(source: string): EditorDiagnostic[] {
  const error = objectionToScript(source) ?? syntaxProblemIn(source);
  if (error) return [{ ...error, severity: 'error' }];
  return missingAwaitsIn(source).map((problem) => ({ ...problem, severity: 'warning' }));
}

function Names({ withheld }: Pick<ScriptEditorProps, 'withheld'>): ReactElement {
  const entries = [
    ...[BENCH_HELP, TOOL_HELP].flatMap((help) =>
      Object.entries(help).filter(([name]) => !withheld.includes(name)),
    ),
    ...Object.entries(TRACE_HELP),
  ];
  return (
    <details className="script-names">
      <summary>What a script can use</summary>
      <dl>
        {entries.map(([, [usage, meaning]]) => (
          <div key={usage}>
            <dt>
              <code>{usage}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p>
        Loops, <code>if</code> and the operators are C’s. Declare a variable with <code>let</code>, and with
        no type. <code>[]</code> is an empty list, <code>list.push(x)</code> adds to it, and{' '}
        <code>for (const x of list)</code> goes through it. <code>7 / 2</code> is 3.5.
      </p>
    </details>
  );
}

export default function ScriptEditor({ problems, withheld, ...text }: ScriptEditorProps): ReactElement {
  const { value } = text;
  const editor = useRef<EditorHandle>(null);
  const names = withheld.join();
  const extensions = useMemo(
    () => [javascriptLanguage, closeBrackets(), yourPart, scriptCompletion(names.split(','))],
    [names],
  );

  const [read, setRead] = useState({ source: '', diagnostics: [] as EditorDiagnostic[] });
  useEffect(() => {
    const timer = setTimeout(() => setRead({ source: value, diagnostics: diagnosticsIn(value) }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);

  const all = [
    ...problems.map((problem) => ({ ...problem, severity: 'error' as const })),
    ...(read.source === value ? read.diagnostics : []),
  ];
  const diagnostics = [...new Map(all.map((each) => [describeProblem(each), each])).values()];
  return (
    <Editor
      {...text}
      ref={editor}
      className="script-editor"
      extensions={extensions}
      diagnostics={diagnostics}
      help="JavaScript. Ctrl+Enter (⌘+Enter on a Mac) runs it, and Ctrl+Space offers names."
    >
      <div className="script-problems" role="status">
        {diagnostics.map(({ line, column, message }) => (
          <p key={`${line} ${message}`} className="notice warn">
            {line !== undefined && (
              <button type="button" className="quiet" onClick={() => editor.current?.goTo(line, column)}>
                Line {line}
              </button>
            )}
            {message}
          </p>
        ))}
      </div>
      <Names withheld={withheld} />
    </Editor>
  );
}
