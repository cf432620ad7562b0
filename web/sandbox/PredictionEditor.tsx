import { javascriptLanguage } from '@codemirror/lang-javascript';
import { EditorView } from '@codemirror/view';
import type { ReactElement } from 'react';
import { Editor } from '../editor/Editor.tsx';
import './PredictionEditor.css';

interface Props {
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

const EXTENSIONS = [javascriptLanguage, EditorView.lineWrapping];

export default function PredictionEditor({ names = NAMES, onSubmit, ...text }: Props): ReactElement {
  const help = (
    <>
      JavaScript: one expression, or statements that end with <code>return</code>. <code>^</code> is XOR.
      {onSubmit && ' Ctrl+Enter (⌘+Enter on a Mac) runs it.'}
    </>
  );
  return (
    <Editor {...text} className="prediction-editor" extensions={EXTENSIONS} help={help} onRun={onSubmit}>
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
    </Editor>
  );
}
