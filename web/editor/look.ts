// The editor in the design tokens, which follow the light and the dark theme by themselves.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const highlighting = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: 'var(--series-4)' },
  { tag: tags.typeName, color: 'var(--warn)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.string, tags.character], color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

const underline = (style: string, colour: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline ${style} ${colour} 1.5px`,
  textDecorationSkipInk: 'none',
  textUnderlineOffset: '0.25em',
});

const theme = EditorView.theme({
  '&': {
    maxHeight: 'var(--editor-max-height)',
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    background: 'var(--surface)',
    fontSize: 'var(--text-s)',
  },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '2px' },
  '.cm-scroller': { borderRadius: 'inherit', fontFamily: 'var(--mono)', lineHeight: 1.5 },
  '.cm-content, .cm-gutter': { minHeight: 'var(--editor-min-height)' },
  '.cm-content': { padding: 'var(--space-2) 0', caretColor: 'var(--ink)' },
  '.cm-gutters': { border: 'none', background: 'var(--sunken)', color: 'var(--muted)' },
  '&.cm-focused .cm-matchingBracket': {
    background: 'var(--accent-wash)',
    outline: '1px solid var(--line-strong)',
  },
  '&.cm-focused .cm-nonmatchingBracket': { background: 'var(--warn-wash)', color: 'var(--warn)' },

  '.cm-lintRange-error': { ...underline('wavy', 'var(--warn)'), backgroundColor: 'var(--warn-wash)' },
  '.cm-lintRange-warning': underline('dashed', 'var(--warn)'),
  '.cm-lintRange-info': underline('dotted', 'var(--accent)'),
  '.cm-diagnostic-error, .cm-diagnostic-warning': { borderLeftColor: 'var(--warn)' },
  '.cm-diagnostic-info': { borderLeftColor: 'var(--accent)' },
  '.cm-panels': { borderColor: 'var(--line)', background: 'var(--sunken)', color: 'var(--ink)' },
  '.cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]': {
    background: 'var(--accent-wash)',
    color: 'var(--ink)',
  },

  '.cm-tooltip': {
    maxWidth: 'min(32rem, 90vw)',
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    background: 'var(--surface)',
    color: 'var(--ink)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--on-accent)' },
});

export const LOOK: Extension = [syntaxHighlighting(highlighting), theme];
