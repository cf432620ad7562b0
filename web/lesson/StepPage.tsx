import { type ReactNode, useEffect, useRef } from 'react';
import { Bench } from '../bench/Bench.tsx';
import { SaveRun } from '../bench/SaveRun.tsx';
import { Inline } from '../prose/prose.tsx';
import { playgroundAddress } from '../ui/address.ts';
import { Action } from '../ui/fields.tsx';
import { useTied } from '../ui/kept.ts';
import { freshSeed } from '../ui/seed.ts';
import { Options, TaskInput } from './inputs.tsx';
import { scopeFor } from './scope-settings.ts';
import { type StepSource, useStep } from './useStep.ts';

interface Props extends StepSource {
  title: ReactNode;
  text: ReactNode;
  why: ReactNode;
  nextAddress: string;
}

function Prediction({ step: { prediction }, record, onRecord }: Props): ReactNode {
  if (!prediction) return null;
  const { question, options, right } = prediction;
  const locked = record.prediction !== undefined && record.attempts > 0;
  return (
    <fieldset name="prediction">
      <legend>
        <span className="label">Predict</span> <Inline text={question} />
      </legend>
      <Options
        options={options.map((option, index) => [String(index), option])}
        value={String(record.prediction)}
        locked={locked}
        onChange={(index) => onRecord(() => ({ prediction: Number(index) }))}
      />
      {record.passed && (
        <p className="muted">
          {record.prediction === right ? 'You predicted it. ' : 'It turned out otherwise. '}
          <Inline text={`The answer is “${options[right] ?? ''}”.`} />
        </p>
      )}
    </fieldset>
  );
}

/** One step beside its bench: predict, do, see, and then read why. */
export function StepPage(props: Props): ReactNode {
  const { step, record, onRecord } = props;
  const { task, hints } = step;
  const { answer, setAnswer, bench, obstacle, verdict, isBusy, check, showMe, earlier, showOther } =
    useStep(props);
  // Passing puts the hints away, to make room for the explanation. They can be asked for again.
  const [hintsAgain, setHintsAgain] = useTied('hints', [step, record.passed], 0);
  const hintCount = record.passed ? hintsAgain : record.hints;
  const form = useRef<HTMLFormElement>(null);
  const response = useRef<HTMLDivElement>(null);

  const feedback = verdict?.feedback;
  useEffect(() => {
    if (feedback) response.current?.scrollIntoView({ block: 'nearest' });
  }, [feedback]);

  function hint(): void {
    if (record.passed) setHintsAgain(hintCount + 1);
    else onRecord(() => ({ hints: hintCount + 1 }));
    requestAnimationFrame(() => response.current?.scrollIntoView({ block: 'nearest' }));
  }

  /** On a phone the field is far above the map. */
  function takeFaults(faults: string[]): void {
    setAnswer(faults);
    form.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div className="step">
      <div className="card stack step-text">
        {props.title}
        {step.fullSize && (
          <p className="notice">
            This step is optional, and takes minutes. <a href={props.nextAddress}>Skip it</a>
          </p>
        )}
        {props.text}
        <form
          ref={form}
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            check();
          }}
        >
          <Prediction {...props} />
          <fieldset name="task">
            <legend>
              <span className="label">Do</span> <Inline text={task.prompt} />
            </legend>
            <TaskInput task={task} answer={answer} onAnswer={setAnswer} onSubmit={check} />
          </fieldset>
          <div className="row">
            <button className={record.passed ? undefined : 'primary'} aria-disabled={isBusy}>
              {isBusy ? 'Running…' : 'Check'}
            </button>
            <Action enabled={hintCount < hints.length} onClick={hint}>
              Hint
            </Action>
            {hintCount >= hints.length && (
              <Action enabled={!isBusy} onClick={showMe}>
                Show me
              </Action>
            )}
          </div>
          {earlier && (
            <div className="row">
              <Action className="quiet" onClick={() => setAnswer(earlier.answer)}>
                {earlier.label}
              </Action>
            </div>
          )}
          {showOther && (
            <div className="row">
              <Action className="quiet" onClick={showOther}>
                Show the other answer, kept when a backup was added
              </Action>
            </div>
          )}
        </form>
        <div className="stack response" ref={response} aria-live="polite">
          {hints.slice(0, hintCount).map((words, index) => (
            <p key={index} className="notice">
              <strong>Hint {index + 1}.</strong> <Inline text={words} />
            </p>
          ))}
          {verdict && (
            <p className={`notice ${verdict.passed ? 'good' : 'warn'}`} data-verdict={verdict.passed}>
              <strong>{verdict.passed ? 'Yes.' : 'Not yet.'}</strong> <Inline text={verdict.feedback} />
            </p>
          )}
          {verdict?.unlucky && (
            <button onClick={() => onRecord(() => ({ seed: freshSeed() }))}>Try again with a new key</button>
          )}
          {record.passed && (
            <>
              <h3>Why</h3>
              {props.why}
              <a className="button primary" href={props.nextAddress}>
                Continue
              </a>
            </>
          )}
        </div>
      </div>
      <section className="stack" aria-label="The bench">
        {obstacle && (
          <p className="notice" role="status">
            The bench is not using your answer. {obstacle}
          </p>
        )}
        <Bench
          comparison={bench}
          scope={scopeFor(step, answer, setAnswer)}
          taker={task.kind === 'faults' ? { label: 'Use this fault', onTake: takeFaults } : undefined}
        />
        {step.fullSize && (
          <div className="row">
            <SaveRun comparison={bench} />
          </div>
        )}
        <p className="muted">
          <a href={playgroundAddress(bench.setup)}>Open this in the playground</a> ·{' '}
          <a href="#/reference/why-did-my-attack-fail">Why did my attack fail?</a>
        </p>
      </section>
    </div>
  );
}
