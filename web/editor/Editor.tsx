// The code editor, for any language. CodeMirror is large, so only files that `lazyEditor` loads import this one.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import {
  type ReactElement,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useRef,
} from 'react';
import { type EditorDiagnostic, placeDiagnostics, positionOf } from './diagnostics.ts';
import { LOOK } from './look.ts';
import './editor.css';

export interface EditorHandle {
  /** Puts the cursor there, scrolls to it and takes the focus unless told not to. Both count from 1. */
  goTo: (line: number, column?: number, takesFocus?: boolean) => void;
}

export interface EditorProps {
  value: string;
  /** Without this the text cannot be changed. */
  onChange?: (value: string) => void;
  /** Shown above the editor, and its name for a screen reader. */
  label: string;
  /** The language, and anything else. The editor is set up again when this is another object. */
  extensions: Extension;
  /** They move with the text as it is edited, until others are given. */
  diagnostics?: readonly EditorDiagnostic[];
  /** Called on Ctrl+Enter, or Cmd+Enter. */
  onRun?: () => void;
  /** Hears of the line that the cursor goes to. */
  onLine?: (line: number) => void;
  readOnly?: boolean;
  /** Shown under the editor, and read out as its description. */
  help?: ReactNode;
  /** For CSS that sets `--editor-min-height` and `--editor-max-height`. */
  className?: string;
  ref?: Ref<EditorHandle>;
  /** Shown last. */
  children?: ReactNode;
}

/** Tab is not bound, so it moves the focus on as it does everywhere else. Ctrl+] and Ctrl+[ indent. */
const EDITING: Extension = [
  keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  history(),
  lineNumbers(),
  bracketMatching(),
  indentOnInput(),
  LOOK,
];

/** Marks a change that came from `value`, and so is no news to the owner. */
const fromOwner = Annotation.define<true>();

/** Holds what the props can change. */
const fromProps = new Compartment();

export function Editor({
  value,
  onChange,
  label,
  extensions,
  diagnostics,
  onRun,
  onLine,
  readOnly = onChange === undefined,
  help,
  className = '',
  ref,
  children,
}: EditorProps): ReactElement {
  const id = useId();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const currentValue = useEffectEvent(() => value);
  const currentDiagnostics = useEffectEvent(() => diagnostics ?? []);
  const changed = useEffectEvent((text: string) => onChange?.(text));
  const moved = useEffectEvent((line: number) => onLine?.(line));
  const run = useEffectEvent(() => {
    onRun?.();
    return onRun !== undefined;
  });

  useEffect(() => {
    const view = new EditorView({
      parent: holder.current ?? undefined,
      doc: currentValue(),
      extensions: [
        keymap.of([{ key: 'Mod-Enter', run: () => run() }]),
        fromProps.of([]),
        EDITING,
        EditorView.contentAttributes.of({
          'aria-labelledby': `${id}-label`,
          'aria-describedby': `${id}-help`,
          tabindex: '0',
        }),
        EditorView.updateListener.of(({ docChanged, selectionSet, transactions, state }) => {
          if (selectionSet) moved(state.doc.lineAt(state.selection.main.head).number);
          if (docChanged && !transactions.some((each) => each.annotation(fromOwner)))
            changed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [id]);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.eq(view.state.toText(value))) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: fromOwner.of(true),
    });
    view.dispatch(setDiagnostics(view.state, placeDiagnostics(view.state, currentDiagnostics())));
  }, [value]);

  const hasMargin = diagnostics !== undefined;
  useEffect(() => {
    const wanted = [extensions, EditorState.readOnly.of(readOnly), hasMargin ? lintGutter() : []];
    editor.current?.dispatch({ effects: fromProps.reconfigure(wanted) });
  }, [extensions, readOnly, hasMargin]);

  // An owner may give an equal list on each render, which must not move the marks back to their old lines.
  const diagnosticsText = JSON.stringify(diagnostics);
  useEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, placeDiagnostics(view.state, currentDiagnostics())));
  }, [diagnosticsText]);

  useImperativeHandle(ref, () => ({
    goTo(line, column, takesFocus = true) {
      const view = editor.current;
      if (!view) return;
      const anchor = positionOf(view.state, line, column);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      if (takesFocus) view.focus();
    },
  }));

  return (
    <div className={`field editor ${className}`}>
      <span className="label" id={`${id}-label`}>
        {label}
      </span>
      <div className="editor-text" ref={holder} />
      <p className="editor-help" id={`${id}-help`}>
        {help}
      </p>
      {children}
    </div>
  );
}
