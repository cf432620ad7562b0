// The editor for C: Clang's diagnostics at their lines, and a check's findings in the margin.
import { autocompletion, completeAnyWord } from '@codemirror/autocomplete';
import { cpp } from '@codemirror/lang-cpp';
import { indentUnit } from '@codemirror/language';
import { highlightActiveLine } from '@codemirror/view';
import { type ReactElement, useMemo, useState } from 'react';
import type { Diagnostic } from '../../compiler/diagnostics.ts';
import type { LineFinding } from '../../lab/running/workshop/types.ts';
import { Editor, type EditorProps } from './Editor.tsx';
import { margin, type Note } from './margin.ts';
import './c-editor.css';

export interface CEditorProps extends Omit<EditorProps, 'extensions' | 'diagnostics'> {
  /** Diagnostics and findings of other files are left out. */
  path: string;
  diagnostics?: readonly Diagnostic[];
  findings?: readonly LineFinding[];
  /** They are of an earlier text, and are drawn so. */
  isStale?: boolean;
}

const LANGUAGE = [
  cpp(),
  indentUnit.of('    '),
  highlightActiveLine(),
  // Only on Ctrl+Space: a list that opened by itself would take the Enter that was meant for a new line.
  autocompletion({ override: [completeAnyWord], activateOnTyping: false }),
];

export default function CEditor({
  path,
  diagnostics = [],
  findings = [],
  isStale = false,
  className = '',
  ...rest
}: CEditorProps): ReactElement {
  const own = diagnostics.filter(({ file }) => file === path);
  const notes: Note[] = [
    ...own.flatMap(({ severity, line, message }) =>
      severity === 'error' && line !== undefined
        ? { line, message: `Error: ${message}.`, isError: true }
        : [],
    ),
    ...findings.filter(({ file }) => file === path).map(({ line, message }) => ({ line, message })),
  ];

  // Marks follow the edits, and are placed afresh only for other notes, or once the text is again the one that they are of.
  const [freshText, setFreshText] = useState(rest.value);
  if (!isStale && notes.length > 0 && freshText !== rest.value) setFreshText(rest.value);
  const placing = JSON.stringify({ notes, on: notes.length > 0 && freshText });
  const extensions = useMemo(
    () => [LANGUAGE, margin((JSON.parse(placing) as { notes: Note[] }).notes)],
    [placing],
  );
  const classes = `c-editor ${isStale ? 'stale' : ''} ${className}`;
  return <Editor {...rest} className={classes} extensions={extensions} diagnostics={own} />;
}
