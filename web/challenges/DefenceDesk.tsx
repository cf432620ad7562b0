// Where a student writes a defence, in a challenge or an assignment: the files, the editor, and the judge's verdict.
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { coreName } from '../../emulator/machine.ts';
import { lastOf } from '../../lab/core/pace.ts';
import { type Defence, MOST_SOURCE_LENGTH } from '../../lab/running/assignments/own-tasks.ts';
import type { Trial } from '../../lab/running/workshop/types.ts';
import type { EditorHandle } from '../editor/Editor.tsx';
import { LazyCEditor } from '../editor/LazyCEditor.tsx';
import { Action, Problem } from '../ui/fields.tsx';
import { useTask } from '../ui/Task.tsx';
import { useTypedUndo } from '../ui/useUndo.tsx';
import { Instructions } from '../workshop/Instructions.tsx';
import { TrialView } from '../workshop/TrialView.tsx';
import '../workshop/workshop.css';
import './challenges.css';

interface Props {
  /** The name under which its state is kept. */
  place: string;
  defence: Defence;
  source: string;
  onChange: (source: string) => void;
  /** Hears each verdict, also one that comes after the page was left. `cycles` is only of code that holds. */
  onJudged?: (source: string, cycles?: number) => void;
  /** What code that holds in so many cycles has earned. */
  describeScore: (cycles: number) => ReactNode;
  /** Other texts that the student can go back to, by the words of their buttons. */
  earlier?: Record<string, string | undefined>;
}

interface Judged {
  source: string;
  trial: Trial;
}

const BEGUN: Trial = { stage: 'compiling', progress: 0, diagnostics: [], checks: [], findings: [] };

const cyclesIfHeld = ({ verdict, price }: Trial): number | undefined =>
  verdict?.passes ? price?.cycles : undefined;

function Procedure({ defence }: { defence: Defence }): ReactNode {
  const { attacks, guards, mostCycles, cpu, level } = defence;
  return (
    <div className="workshop-invitation">
      <p>
        <strong>Press Judge</strong> before you change anything, to see how the code is broken. The judge:
      </p>
      <ol>
        <li>
          compiles it for the {coreName(cpu)} at -O{level}. Clang is fetched the first time, which takes about
          24 MB;
        </li>
        <li>compares its results with the starter’s, on fresh keys and inputs;</li>
        <li>counts the modelled cycles of a whole call, which may be {formatCount(mostCycles)};</li>
        <li>
          runs each of these, and none may find anything:
          <ul>
            {[...attacks, ...guards].map(({ title }) => (
              <li key={title}>{title}</li>
            ))}
          </ul>
        </li>
      </ol>
    </div>
  );
}

export function DefenceDesk(props: Props): ReactNode {
  const { place, defence, source, onChange, onJudged, describeScore, earlier } = props;
  const { file, starter, fixed } = defence;
  const texts = { [file]: source, ...fixed };
  const [path, setPath] = useState(file);
  const [line, setLine] = useState<number>();
  const editor = useRef<EditorHandle>(null);
  const verdict = useRef<HTMLElement>(null);
  const undo = useTypedUndo(`code of ${place}`, z.string(), replace);
  const { result, progress, error, start, cancel } = useTask<Judged>(`judging ${place}`);
  const trial = result?.trial;
  const isStale = result !== undefined && result.source !== source;
  const cycles = trial && !isStale ? cyclesIfHeld(trial) : undefined;

  function judge(): void {
    start('Judging', async (job, _, show) => {
      if (source.length > MOST_SOURCE_LENGTH)
        throw new UserError(
          `The code has ${formatCount(source.length)} characters, and may have ${formatCount(MOST_SOURCE_LENGTH)}.`,
        );
      show({ source, trial: BEGUN });
      const { judgeSource } = await import('../../lab/running/assignments/defences.ts');
      const last = await lastOf(judgeSource(job, defence, source), (trial) => show({ source, trial }));
      onJudged?.(source, cyclesIfHeld(last));
      return { source, trial: last };
    });
  }

  function open(name: string): void {
    setPath(name);
    setLine(undefined);
  }

  function showLine(name: string, number: number, column?: number): void {
    if (!Object.hasOwn(texts, name)) return;
    flushSync(() => open(name));
    editor.current?.goTo(number, column);
  }

  /** What is replaced can always be had back. */
  function replace(text: string): void {
    if (source !== starter && source !== text) undo.remember(`your changes to ${file}`, source);
    onChange(text);
    open(file);
  }

  return (
    <div className="desk defence-desk">
      <div className="workshop-files">
        <div className="row" role="group" aria-label="Files">
          {Object.keys(texts).map((name) => (
            <button key={name} className="file-tab" aria-pressed={name === path} onClick={() => open(name)}>
              {name}
            </button>
          ))}
          {Object.entries<string | undefined>({ ...earlier, 'Start again': starter }).map(
            ([words, text]) =>
              text !== undefined &&
              text !== source && (
                <Action key={words} once className="quiet" onClick={() => replace(text)}>
                  {words}
                </Action>
              ),
          )}
        </div>
        <button
          className="primary"
          onClick={() => {
            judge();
            verdict.current?.scrollIntoView({ block: 'nearest' });
          }}
        >
          Judge
        </button>
        {undo.button}
      </div>
      <LazyCEditor
        key={path}
        ref={editor}
        path={path}
        label={path === file ? `Your code: ${file}` : `${path}, which you can read but not change`}
        help="Ctrl+Enter or ⌘+Enter judges the code. Tab leaves the editor; Ctrl+] and Ctrl+[ indent."
        value={texts[path] ?? ''}
        readOnly={path !== file}
        onChange={onChange}
        onRun={judge}
        onLine={setLine}
        diagnostics={trial?.diagnostics}
        findings={trial?.findings}
        isStale={isStale}
      />
      <section ref={verdict} className="card desk-verdict" aria-label={`Verdict on ${defence.title}`}>
        <div role="status">
          {cycles !== undefined && <p className="defence-score">{describeScore(cycles)}</p>}
        </div>
        {trial ? (
          <TrialView trial={trial} isStale={isStale} isStopped={!progress} onShowLine={showLine}>
            <button onClick={cancel}>Cancel</button>
          </TrialView>
        ) : (
          <Procedure defence={defence} />
        )}
        {trial && trial.stage !== 'done' && !progress && !error && <p className="notice">Cancelled.</p>}
        <Problem error={error} />
      </section>
      <div className="desk-instructions">
        {trial?.experiment ? (
          <Instructions
            experiment={trial.experiment}
            path={path}
            line={line}
            onLine={(number, isChosen) => editor.current?.goTo(number, undefined, isChosen)}
            findings={trial.findings}
            isStale={isStale}
          />
        ) : (
          <div className="field instructions">
            <span className="label">Instructions</span>
            <div className="instructions-list">
              <p className="muted">They are shown here once the code has been compiled.</p>
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
