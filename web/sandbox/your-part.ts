import { Decoration, EditorView } from '@codemirror/view';

const MARK = Decoration.line({ class: 'your-part' });

/** Marks each line with which a lesson's script says where the student is to write. */
export const yourPart = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set([...doc.toString().matchAll(/^ *\/\/ YOUR PART/gm)].map(({ index }) => MARK.range(index))),
);
