// From a line and a column to the stretch of text that the editor underlines.
import type { Diagnostic } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';

/** Lines and columns count from 1. One without a line is not shown in the editor. */
export interface EditorDiagnostic {
  severity: 'error' | 'warning' | 'note';
  message: string;
  line?: number;
  /** Without it, the whole line is underlined. */
  column?: number;
}

/** The nearest place that the text has. Without a column, that is the first character after the indentation. */
export function positionOf({ doc }: EditorState, line: number, column?: number): number {
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const offset = column === undefined ? text.length - text.trimStart().length : column - 1;
  return Math.max(from, Math.min(from + offset, to));
}

export function placeDiagnostics(state: EditorState, diagnostics: readonly EditorDiagnostic[]): Diagnostic[] {
  return diagnostics.flatMap(({ severity, message, line, column }) => {
    if (line === undefined) return [];
    const from = positionOf(state, line, column);
    const lineEnd = state.doc.lineAt(from).to;
    const wordEnd = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, lineEnd));
    const to = column === undefined ? lineEnd : wordEnd;
    return { from, to, message, severity: severity === 'note' ? 'info' : severity };
  });
}
