import { type ReactNode, useRef, useState } from 'react';
import { Field } from './labelled.tsx';
import './copyable.css';

/** The text stays selected, since a page served over plain HTTP may not write to the clipboard. */
export function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [said, setSaid] = useState({ of: '', message: '' });
  async function copy(): Promise<void> {
    field.current?.select();
    await navigator.clipboard.writeText(text);
  }
  const say = (message: string) => (): void => setSaid({ of: text, message });
  return (
    <div className="copyable">
      <Field label={label}>
        <textarea ref={field} readOnly rows={2} value={text} />
      </Field>
      <button
        aria-label={`Copy: ${label}`}
        onClick={() => void copy().then(say('Copied.'), say('It is selected: press Ctrl+C to copy it.'))}
      >
        Copy
      </button>
      <output className="muted">{said.of === text && said.message}</output>
    </div>
  );
}
