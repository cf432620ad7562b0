import { type ReactNode, useEffect } from 'react';
import * as z from 'zod/mini';
import { LazyEditor } from '../sandbox/LazyEditor.tsx';
import { Action } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import '../bench/own-code.css';

const EXAMPLE = 'weight(sbox(input ^ guess))';

interface Props {
  /** Null for the attack's own prediction. */
  source: string | null;
  onChoose: (source: string | null) => void;
  onType: (source: string) => void;
  onRun: () => void;
}

/** The editor is on the page only while its code is what runs. Code that gives way to other code is kept. */
export function OwnPrediction({ source, onChoose, onType, onRun }: Props): ReactNode {
  // The latest first.
  const [sources, setSources] = useTyped('predictions', z.array(z.string()), []);
  useEffect(() => {
    if (source !== null) setSources((all) => [source, ...all.filter((other) => other !== source)]);
  }, [source, setSources]);

  function type(changed: string): void {
    setSources((all) => [changed, ...all.filter((other) => other !== source)]);
    onType(changed);
  }

  const others = sources.filter((other) => other !== source && other !== EXAMPLE && other.trim() !== '');
  return (
    <div className="card stack own-code">
      <div className="row">
        <label className="row">
          <input
            type="checkbox"
            checked={source !== null}
            onChange={({ target }) => onChoose(target.checked ? (others[0] ?? EXAMPLE) : null)}
          />
          Your own prediction
        </label>
        {source === null && others.length > 0 && (
          <span className="muted">The built-in one runs. Tick this to have your code back.</span>
        )}
      </div>
      {source !== null && (
        <LazyEditor label="Your prediction" value={source} onChange={type} onSubmit={onRun} />
      )}
      {source !== null && others.length > 0 && (
        <ul aria-label="Earlier code">
          {others.map((other) => (
            <li key={other}>
              <Action once onClick={() => onChoose(other)}>
                Go back to
              </Action>
              <code>{other}</code>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
