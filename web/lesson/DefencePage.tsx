import { type ReactNode, useRef, useState } from 'react';
import { formatCount } from '../../common/format.ts';
import { fileNameOf } from '../../lab/core/code.ts';
import { findAnalysis } from '../../lab/running/analyses.ts';
import { setupOf } from '../../lessons/defending.ts';
import type { Defence } from '../../lessons/lesson.ts';
import type { EditorHandle } from '../editor/Editor.tsx';
import { LazyCEditor } from '../editor/LazyCEditor.tsx';
import { workshopAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { CheckSides } from '../workshop/CheckSides.tsx';
import { Instructions } from '../workshop/Instructions.tsx';
import { TrialView } from '../workshop/TrialView.tsx';
import { StepFrame, type StepProps } from './StepFrame.tsx';
import { useDefence } from './useDefence.ts';

const KEYS = 'Ctrl+Enter checks. Tab leaves the editor, and Ctrl+] and Ctrl+[ indent.';

/** What the code will have to get through, before it has been checked. */
function Terms({ step }: { step: Defence }): ReactNode {
  const { mostCycles, also = [], still = [] } = step.rules;
  const names = [step.bench(), ...also, ...still].flatMap(({ analysis }) => analysis ?? []);
  const titles = [...new Set(names)].map((name) => findAnalysis(name).title);
  return (
    <>
      <h3>What Check does</h3>
      <ol className="terms">
        <li>It compiles your C, in this page. The first time, it fetches the compiler: about 24 MB.</li>
        <li>It tests the results, on keys and inputs that are new each time.</li>
        <li>It counts the modelled cycles of a whole call. Your budget is {formatCount(mostCycles)}.</li>
        <li>It attacks the starting code and yours: {titles.join('; ')}.</li>
      </ol>
    </>
  );
}

/** A step in which the student writes C. */
export function DefencePage(props: StepProps<Defence>): ReactNode {
  const { step } = props;
  const { path, showsInstructions } = step.task;
  const state = useDefence(props);
  const { code, trial, isStale, isRunning } = state;
  const editor = useRef<EditorHandle>(null);
  const [line, setLine] = useState<number>();
  const check = trial?.checks.at(-1);
  // Code can be too long for an address.
  const address = attempt(() => workshopAddress(setupOf(step, code), path)).value;

  const listing = trial?.experiment && (
    <Instructions
      experiment={trial.experiment}
      path={path}
      line={line}
      onLine={(number, isChosen) => editor.current?.goTo(number, undefined, isChosen)}
      findings={trial.findings}
      isStale={isStale}
    />
  );
  const input = (
    <div className="defence-code">
      <LazyCEditor
        ref={editor}
        path={path}
        label={`Your C: ${fileNameOf(path)}`}
        help={KEYS}
        value={code}
        onChange={state.setAnswer}
        onRun={state.check}
        onLine={setLine}
        diagnostics={trial?.diagnostics}
        findings={trial?.findings}
        isStale={isStale}
      />
      {showsInstructions && listing}
    </div>
  );

  return (
    <StepFrame {...props} state={state} input={input}>
      <div className="card stack">
        {trial ? (
          <TrialView
            trial={trial}
            hidesVerdict
            isStale={isStale}
            isStopped={!isRunning}
            onShowLine={(file, number, column) => file === path && editor.current?.goTo(number, column)}
          >
            <button onClick={state.cancel}>Cancel</button>
          </TrialView>
        ) : (
          <Terms step={step} />
        )}
        {listing && !showsInstructions && (
          <details>
            <summary>The instructions that your C became</summary>
            {listing}
          </details>
        )}
      </div>
      {check && !isStale && <CheckSides check={check} />}
      {address && (
        <p className="muted">
          <a href={address}>Open this in the workshop</a>, with the rest of its firmware.
        </p>
      )}
    </StepFrame>
  );
}
