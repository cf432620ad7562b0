// One task on the hand-in page.
import type { ReactNode } from 'react';
import { countOf } from '../../common/format.ts';
import { type Answer, formOf } from '../../lab/running/assignments/hand-in.ts';
import type { Defence, KeyQuestion } from '../../lab/running/assignments/own-tasks.ts';
import { describeScoring, FULL_POINTS, pointsAt } from '../../lab/running/assignments/scoring.ts';
import { DefenceDesk } from '../challenges/DefenceDesk.tsx';
import { Card, Field } from '../ui/labelled.tsx';

interface Props<Task> {
  task: Task;
  given: Answer;
  onChange: (given: Answer) => void;
}

function Reasons({ asked, given, onChange }: Omit<Props<never>, 'task'> & { asked: string }): ReactNode {
  return (
    <Field label={`Your reasons: ${asked}`}>
      <textarea
        rows={5}
        value={given.reason}
        onChange={({ target }) => onChange({ ...given, reason: target.value })}
      />
    </Field>
  );
}

export function KeyAnswer({ task, given, onChange }: Props<KeyQuestion>): ReactNode {
  return (
    <Card label={task.title}>
      <p className="written">
        <code>{task.name}.npz</code>: {task.question}
      </p>
      <Field label={`The ${task.secret}: ${formOf(task)}`}>
        <input
          className="secret-answer"
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          value={given.answer}
          onChange={({ target }) => onChange({ ...given, answer: target.value })}
        />
      </Field>
      <Reasons
        {...{ given, onChange }}
        asked="what you did, why it works on these traces, and how sure you are"
      />
    </Card>
  );
}

/** `place` is the name under which its state is kept. */
export function DefenceAnswer({
  task,
  given,
  onChange,
  place,
}: Props<Defence> & { place: string }): ReactNode {
  return (
    <Card label={task.title}>
      <p className="written">{task.question}</p>
      <p className="muted">
        {describeScoring(task)} Your lecturer judges it again, on other keys. Code that is broken, wrong or
        over the budget gets none.
      </p>
      <DefenceDesk
        place={place}
        defence={task}
        source={given.answer}
        onChange={(source) => onChange({ ...given, answer: source })}
        describeScore={(cycles) => (
          <>
            <strong>
              {pointsAt(task, cycles)} of {FULL_POINTS} points
            </strong>
            , for {countOf(cycles, 'cycle')}.
          </>
        )}
      />
      <Reasons
        {...{ given, onChange }}
        asked="what gave the secret away, why your code does not, and what it does not stop"
      />
    </Card>
  );
}
