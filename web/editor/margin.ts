// Marks in the margin of the lines that a check has something against, with its words under each line.
import { type EditorState, type Extension, RangeSet, StateField, type Text } from '@codemirror/state';
import { Decoration, EditorView, gutter, GutterMarker, WidgetType } from '@codemirror/view';

export interface Note {
  line: number;
  message: string;
  /** An error has its own mark already. */
  isError?: boolean;
}

/** More notes than this would bury the code. The other lines have only their marks. */
const MOST_WRITTEN = 8;

class Mark extends GutterMarker {
  constructor(private readonly messages: string) {
    super();
  }

  override toDOM(): Node {
    return Object.assign(document.createElement('span'), {
      className: 'margin-mark',
      textContent: '▲',
      title: this.messages,
    });
  }
}

class Words extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  override toDOM(): HTMLElement {
    const words = Object.assign(document.createElement('span'), { textContent: this.message });
    const row = Object.assign(document.createElement('div'), { className: 'margin-note' });
    row.append(words);
    return row;
  }
}

interface Placed {
  marks: RangeSet<GutterMarker>;
  decorations: RangeSet<Decoration>;
}

function place(notes: readonly Note[], doc: Text): Placed {
  const lines = [...new Set(notes.map(({ line }) => line))].filter((line) => line >= 1 && line <= doc.lines);
  const marks = [];
  const decorations = [];
  for (const [rank, line] of lines.entries()) {
    const { from, to } = doc.line(line);
    const onLine = notes.filter((note) => note.line === line);
    const messages = [...new Set(onLine.map(({ message }) => message))];
    if (onLine.some(({ isError }) => !isError)) {
      marks.push(new Mark(messages.join('\n')).range(from));
      decorations.push(Decoration.line({ class: 'margin-line' }).range(from));
    }
    const words = Decoration.widget({ widget: new Words(messages.join(' ')), block: true, side: 1 });
    if (rank < MOST_WRITTEN) decorations.push(words.range(to));
  }
  return { marks: RangeSet.of(marks, true), decorations: RangeSet.of(decorations, true) };
}

/** The marks move with their lines as the text is edited. */
export function margin(notes: readonly Note[]): Extension {
  const field = StateField.define<Placed>({
    create: ({ doc }: EditorState) => place(notes, doc),
    update: ({ marks, decorations }, { changes }) => ({
      marks: marks.map(changes),
      decorations: decorations.map(changes),
    }),
  });
  return [
    field,
    EditorView.decorations.from(field, ({ decorations }) => decorations),
    gutter({ class: 'margin-gutter', markers: ({ state }) => state.field(field).marks }),
  ];
}
