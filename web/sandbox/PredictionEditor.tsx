import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Annotation, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactElement, useEffect, useEffectEvent, useId, useRef } from 'react';
import './PredictionEditor.css';

export interface EditorProps {
  value: string;
  onChange: (value: string) => void;
  label: string;
  /** What the code can use, if not what a prediction can. */
  names?: Record<string, string>;
  /** Called on Ctrl+Enter, or Cmd+Enter. */
  onSubmit?: () => void;
}

const NAMES = {
  input: 'the known byte',
  guess: 'the key byte being tried',
  'sbox(x)': 'the AES S-box',
  'invSbox(x)': 'its inverse',
  'weight(x)': 'how many bits are 1',
  'distance(a, b)': 'how many bits differ',
  'bit(x, n)': 'bit n, from 0 at the right',
};

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--series-4)' },
  { tag: tags.function(tags.variableName), color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.string], color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

const theme = EditorView.theme({
  '&': {
    maxHeight: '16rem',
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    overflow: 'hidden',
    background: 'var(--surface)',
    fontSize: 'var(--text-s)',
  },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '2px' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: 1.5 },
  '.cm-content': { padding: 'var(--space-2) 0', caretColor: 'var(--ink)' },
  '.cm-gutters': { border: 'none', background: 'var(--sunken)', color: 'var(--muted)' },
  '&.cm-focused .cm-matchingBracket': {
    background: 'var(--accent-wash)',
    outline: '1px solid var(--line-strong)',
  },
  '&.cm-focused .cm-nonmatchingBracket': { background: 'var(--warn-wash)', color: 'var(--warn)' },
});

/** Tab is not bound, so it moves the focus on as it does everywhere else. */
const EDITING: Extension = [
  keymap.of([...defaultKeymap, ...historyKeymap]),
  history(),
  lineNumbers(),
  bracketMatching(),
  javascriptLanguage,
  syntaxHighlighting(highlighting),
  EditorView.lineWrapping,
  theme,
];

/** Marks a change that came from `value`, and so is no news to the owner. */
const fromOwner = Annotation.define<true>();

export default function PredictionEditor({
  value,
  onChange,
  label,
  names = NAMES,
  onSubmit,
}: EditorProps): ReactElement {
  const id = useId();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const firstValue = useEffectEvent(() => value);
  const changed = useEffectEvent(onChange);
  const submitted = useEffectEvent(() => {
    onSubmit?.();
    return onSubmit !== undefined;
  });

  useEffect(() => {
    const view = new EditorView({
      parent: holder.current ?? undefined,
      doc: firstValue(),
      extensions: [
        keymap.of([{ key: 'Mod-Enter', run: () => submitted() }]),
        EDITING,
        EditorView.contentAttributes.of({
          'aria-labelledby': `${id}-label`,
          'aria-describedby': `${id}-help`,
          tabindex: '0',
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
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
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: fromOwner.of(true),
    });
  }, [value]);

  return (
    <div className="field prediction-editor">
      <span className="label" id={`${id}-label`}>
        {label}
      </span>
      <div ref={holder} />
      <p id={`${id}-help`}>
        JavaScript: one expression, or statements that end with <code>return</code>. <code>^</code> is XOR.
        {onSubmit && ' Ctrl+Enter (⌘+Enter on a Mac) runs it.'}
      </p>
      <dl>
        {Object.entries(names).map(([name, meaning]) => (
          <div key={name}>
            <dt>
              <code>{name}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
