import { type ReactNode, useEffect, useRef, useState } from 'react';
import { encodeSetup } from '../../lab/experiment/link.ts';
import type { Answer, Step, Verdict } from '../../lessons/lesson.ts';
import { objectionTo, Player } from '../../lessons/play.ts';
import { Bench } from '../bench/Bench.tsx';
import { tabulate } from '../bench/useComparison.ts';
import { SaveRun } from '../present/SaveRun.tsx';
import type { LessonProgress } from '../storage/progress.ts';
import { Action } from '../ui/fields.tsx';
import { pool } from '../ui/pool.ts';
import { Options, TaskInput } from './inputs.tsx';
import { Inline } from './prose.tsx';
import { scopeFor } from './scope-settings.ts';

type StepRecord = LessonProgress['steps'][string];

export const UNTRIED: StepRecord = { hints: 0, attempts: 0, passed: false };

/** Quicker than a Run, since the student is waiting for a verdict. */
const DWELL_MS = 30;

interface Props {
  step: Step;
  seed: number;
  title: ReactNode;
  text: ReactNode;
  why: ReactNode;
  nextAddress: string;
  record: StepRecord;
  onRecord: (changes: Partial<StepRecord>) => void;
  onNewKey: () => void;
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
        onChange={(index) => onRecord({ prediction: Number(index) })}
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
  const { step, seed, record, onRecord } = props;
  const { task, hints } = step;
  const answer = (record.answer ?? (task.kind === 'code' ? task.start : undefined)) as Answer | undefined;
  const [player] = useState(() => new Player(pool, tabulate, step, seed));
  const [bench, setBench] = useState(() =>
    player.benchFor(record.passed && !objectionTo(task, answer) ? answer : undefined),
  );
  const [verdict, setVerdict] = useState<Verdict>();
  const [busy, setBusy] = useState(false);
  const response = useRef<HTMLDivElement>(null);
  const onAnswer = (given?: Answer): void => onRecord({ answer: given });

  useEffect(() => {
    if (verdict) response.current?.scrollIntoView({ block: 'nearest' });
  }, [verdict]);

  function whileBusy(work: () => Promise<void>): void {
    if (busy) return;
    setBusy(true);
    setVerdict(undefined);
    work()
      .catch((error: unknown) => setVerdict({ passed: false, feedback: (error as Error).message }))
      .finally(() => setBusy(false));
  }

  async function check(): Promise<void> {
    const objection =
      step.prediction && record.prediction === undefined
        ? 'Make your prediction first. A wrong one costs nothing.'
        : objectionTo(task, answer);
    if (objection || answer === undefined) throw new Error(objection);
    const next = player.benchFor(answer, bench);
    setBench(next);
    const found = await player.judge(answer, next, DWELL_MS);
    setVerdict(
      found ?? { passed: false, feedback: 'The run was stopped before its end. Check again to finish it.' },
    );
    if (found) onRecord({ attempts: record.attempts + 1, passed: record.passed || found.passed });
  }

  async function showMe(): Promise<void> {
    const unanswered = player.benchFor(undefined, bench);
    setBench(unanswered);
    const solution = await player.example('solution', unanswered, DWELL_MS);
    if (solution !== undefined) onAnswer(solution);
  }

  const hasHint = record.hints < hints.length;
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
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            whileBusy(check);
          }}
        >
          <Prediction {...props} />
          <fieldset name="task">
            <legend>
              <span className="label">Do</span> <Inline text={task.prompt} />
            </legend>
            <TaskInput {...{ task, answer, onAnswer }} onSubmit={() => whileBusy(check)} />
          </fieldset>
          <div className="row">
            <button className={record.passed ? undefined : 'primary'} aria-disabled={busy}>
              {busy ? 'Running…' : 'Check'}
            </button>
            <Action
              enabled={!busy}
              onClick={() => (hasHint ? onRecord({ hints: record.hints + 1 }) : whileBusy(showMe))}
            >
              {hasHint ? 'Hint' : 'Show me'}
            </Action>
          </div>
        </form>
        <div className="stack response" ref={response} aria-live="polite">
          {hints.slice(0, record.passed ? 0 : record.hints).map((hint, index) => (
            <p key={index} className="notice">
              <strong>Hint {index + 1}.</strong> <Inline text={hint} />
            </p>
          ))}
          {verdict && (
            <p className={`notice ${verdict.passed ? 'good' : 'warn'}`} data-verdict={verdict.passed}>
              <strong>{verdict.passed ? 'Yes.' : 'Not yet.'}</strong> <Inline text={verdict.feedback} />
            </p>
          )}
          {verdict?.unlucky && <button onClick={props.onNewKey}>Try again with a new key</button>}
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
        <Bench comparison={bench} scope={scopeFor(step, answer, onAnswer)} />
        {step.fullSize && (
          <div className="row">
            <SaveRun comparison={bench} />
          </div>
        )}
        <p className="muted">
          <a href={`#/playground/${encodeSetup(bench.setup)}`}>Open this in the playground</a> ·{' '}
          <a href="#/reference/why-did-my-attack-fail">Why did my attack fail?</a>
        </p>
      </section>
    </div>
  );
}
