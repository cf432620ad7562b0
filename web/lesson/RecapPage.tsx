// The end of a part of the course: its ideas once more, and a device to break without guidance.
import { type ReactNode, useEffect } from 'react';
import { COURSE } from '../../lessons/course.ts';
import Text from '../../lessons/recaps/recaps.mdx';
import { type Recap, RECAP_STEP } from '../../lessons/recaps/recaps.ts';
import { AttackDesk } from '../challenges/AttackDesk.tsx';
import { Terms, termsOf } from '../challenges/Terms.tsx';
import { useLessonLeft } from '../home/CourseMap.tsx';
import { COMPONENTS, Showing } from '../prose/prose.tsx';
import { UNTRIED, useProgress } from '../storage/useProgress.ts';
import { Action, Problem } from '../ui/fields.tsx';
import { useTitle } from '../ui/route.ts';

/** The seed of an attempt is never stored. */
const beginning = (): { seed: number; current: string } => ({ seed: 0, current: RECAP_STEP });

function Prose({ recap, section }: { recap: Recap; section: 'text' | 'why' }): ReactNode {
  return (
    <Showing value={{ page: recap.name, section }}>
      <div className="prose">
        <Text components={COMPONENTS} />
      </div>
    </Showing>
  );
}

function Why({ recap }: { recap: Recap }): ReactNode {
  const next = COURSE[COURSE.findIndex(({ part }) => part === recap.part) + 1]?.lessons[0];
  return (
    <section className="card stack step-text">
      <h2>Why it broke</h2>
      <Prose recap={recap} section="why" />
      <div className="row">
        <a className="button primary" href={next ? `#/lesson/${next.name}` : '#/challenges'}>
          {next ? `Next part: ${next.part}` : 'Go on to the challenges'}
        </a>
      </div>
    </section>
  );
}

export default function RecapPage({ recap }: { recap: Recap }): ReactNode {
  const { name, title, part, story, hints } = recap;
  useTitle(title);
  const { progress, changeStep, error } = useProgress(name, beginning);
  const [, setLessonLeft] = useLessonLeft();
  useEffect(() => {
    setLessonLeft(name);
  }, [name, setLessonLeft]);
  if (!progress) return <p className="muted">Loading…</p>;

  const record = progress.steps[RECAP_STEP] ?? UNTRIED;
  const change = changeStep(RECAP_STEP);
  return (
    <div className="stack lesson">
      <div className="lesson-head">
        <h1>
          <span className="label">Recap: {part}</span> {title}
        </h1>
      </div>
      <Problem error={error} />
      <div className="recap-head">
        <section className="card stack step-text">
          <h2>What you have learnt</h2>
          <Prose recap={recap} section="text" />
        </section>
        <section className="card stack step-text">
          <h2>Now break a device on your own</h2>
          <p>{story}</p>
          <Terms terms={termsOf(recap)} />
          <div className="stack" aria-live="polite">
            {hints.slice(0, record.hints).map((words, index) => (
              <p key={index} className="notice">
                <strong>Hint {index + 1}.</strong> {words}
              </p>
            ))}
          </div>
          <div className="row">
            <Action
              enabled={record.hints < hints.length}
              onClick={() => change(() => ({ hints: record.hints + 1 }))}
            >
              Hint
            </Action>
            <span className="muted">Choose an attack below. A failed attempt costs nothing.</span>
          </div>
        </section>
      </div>
      <AttackDesk challenge={recap} onRecord={change}>
        {record.passed && <Why recap={recap} />}
      </AttackDesk>
    </div>
  );
}
