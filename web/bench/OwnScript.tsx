import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import type { Playback } from '../../lab/running/playback/playback.ts';
import { Action } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { LazyScriptEditor } from './LazyScriptEditor.tsx';
import { DWELL_MS } from './useComparison.ts';
import './own-code.css';

interface Props {
  source: string;
  starter: string;
  playback?: Playback;
  onType: (source: string) => void;
  /** Without a source, the starter comes back. */
  onChoose: (source?: string) => void;
}

/** A draft's own words for what it is: its first line that the starter does not have. */
function titleOf(draft: string, starter: string): string {
  const lines = draft.split('\n').filter((line) => line.trim() !== '');
  return lines.find((line) => !starter.includes(line)) ?? lines[0] ?? '';
}

/** The editor above a bench that runs a script. What was typed is kept when a link or the starter takes its place. */
export function OwnScript({ source, starter, playback, onType, onChoose }: Props): ReactNode {
  // The latest first.
  const [drafts, setDrafts] = useTyped('scripts', z.array(z.string()), []);
  const keep = (draft: string): void =>
    setDrafts((all) => [draft, ...all.filter((other) => other !== source && other !== draft)]);

  function type(changed: string): void {
    keep(changed);
    onType(changed);
  }

  function choose(chosen?: string): void {
    if (source !== starter) keep(source);
    onChoose(chosen);
  }

  function run(): void {
    if (playback?.state.finished) playback.reset();
    void playback?.run(DWELL_MS);
  }

  const others = drafts.filter((other) => other !== source && other !== starter && other.trim() !== '');
  return (
    <div className="card stack own-code">
      <LazyScriptEditor label="Your attack" value={source} onChange={type} onRun={run} playback={playback} />
      {(source !== starter || others.length > 0) && (
        <ul aria-label="Other code">
          {source !== starter && (
            <li>
              <Action once onClick={() => choose()}>
                Start again from the example
              </Action>
            </li>
          )}
          {others.map((other) => (
            <li key={other}>
              <Action once onClick={() => choose(other)}>
                Go back to
              </Action>
              <code>{titleOf(other, starter)}</code>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
