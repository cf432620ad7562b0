import { type ReactNode, useEffect, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { labelOf } from '../../lab/running/assignments/class-list.ts';
import { type AssignedTask, findTask } from '../../lab/running/assignments/exercises.ts';
import {
  type Answers,
  FORMS,
  gapsIn,
  handInNameOf,
  openWork,
  sheetSchema,
  writeHandIn,
} from '../../lab/running/assignments/hand-in.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { attempt } from '../ui/attempt.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { Card, Field } from '../ui/labelled.tsx';
import { useTitle } from '../ui/route.ts';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { takeFocus } from './focus.ts';
import './assignments.css';

const workSchema = z.object({
  sheet: sheetSchema,
  answers: z.record(z.string(), z.optional(z.object({ answer: z.string(), reason: z.string() }))),
  state: z.enum(['opened', 'changed', 'saved']),
});

type Work = z.output<typeof workSchema>;

interface QuestionProps {
  task: AssignedTask;
  given: Answers[string];
  onChange: (given: Answers[string]) => void;
}

function Question({ task, given = { answer: '', reason: '' }, onChange }: QuestionProps): ReactNode {
  return (
    <Card label={task.title}>
      <p>
        <code>{task.name}.npz</code>: {task.question}
      </p>
      <Field label={`The ${task.secret}: ${FORMS[task.secret]}`}>
        <input
          className="secret-answer"
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          value={given.answer}
          onChange={({ target }) => onChange({ ...given, answer: target.value })}
        />
      </Field>
      <Field label="Your reasons: what you did, why it works on these traces, and how sure you are">
        <textarea
          rows={5}
          value={given.reason}
          onChange={({ target }) => onChange({ ...given, reason: target.value })}
        />
      </Field>
    </Card>
  );
}

// macOS leaves a file that starts with ._ beside each file on some disks.
const HAND_IN_FILE = /(^|\/)(?!\._)[^/]*\.json$/i;
const TRACE_FILE = /(^|\/)(?!\._)[^/]*\.npz$/i;

/** A student may drop their whole folder. A hand-in in it says more than a trace file does. */
function chooseFrom(files: Dropped): Dropped[number] {
  if (files.filter(([path]) => HAND_IN_FILE.test(path)).length > 1)
    throw new UserError(
      'There is more than one .json file there. Choose the hand-in that you want to go on with.',
    );
  const ending = (pattern: RegExp): Dropped[number] | undefined => files.find(([path]) => pattern.test(path));
  const chosen = ending(HAND_IN_FILE) ?? ending(TRACE_FILE) ?? files[0];
  if (!chosen) throw new UserError('That folder is empty.');
  return chosen;
}

export default function HandInPage(): ReactNode {
  useTitle('Hand in');
  // The first is on show. The others were not saved when another file took their place.
  const [[work, ...setAside], setAll] = useTyped('hand-in', z.array(workSchema), []);
  const setWork = (changed: Work): void => setAll([changed, ...setAside]);
  const [refusal, setRefusal] = useState<unknown>();
  const task = useTask('opening a sheet');
  const isUnsaved = work?.state === 'changed' || setAside.length > 0;

  useEffect(() => {
    // It stays after the page is left, since so does the work.
    onbeforeunload = isUnsaved ? (event) => event.preventDefault() : null;
  }, [isUnsaved]);

  function show(next: Work): void {
    setRefusal(undefined);
    setAll((all) => [next, ...all.filter((each) => each !== next && each.state === 'changed')]);
  }

  const open = (files: Dropped): void =>
    task.start('Reading', async () => {
      const { sheet, answers } = await openWork(sourceOfBlob(...chooseFrom(files)));
      if (sheet.ticket === work?.sheet.ticket && Object.keys(answers).length === 0) return;
      show({ sheet, answers, state: 'opened' });
    });

  if (!work)
    return (
      <DropArea className="card stack welcome" onFiles={open}>
        <h1>Hand in an assignment</h1>
        <p>
          Drop any of the <code>.npz</code> files that your lecturer gave you, to see the questions and answer
          them. To go on with a hand-in that you have saved, drop that.
        </p>
        <FileButton className="primary" onFiles={open}>
          Choose a file
        </FileButton>
        <TaskStatus task={task} />
        <p className="muted">
          Nothing is sent from here: you get one file, to send yourself. The attacks are under{' '}
          <a href="#/own/traces">Your files</a>.
        </p>
      </DropArea>
    );

  const { sheet, answers } = work;
  function save(): void {
    download(handInNameOf(sheet), writeHandIn(sheet, answers), 'application/json');
    setWork({ sheet, answers, state: 'saved' });
  }

  return (
    <DropArea className="stack narrow assignments" onFiles={open}>
      <h1 key={sheet.ticket} tabIndex={-1} ref={takeFocus}>
        {sheet.title}
      </h1>
      <p>
        This is the hand-in of <strong>{labelOf(sheet.student)}</strong>. If that is not you, ask for your own
        files.
      </p>
      <p className="muted">
        Attack each file under <a href="#/own/traces">Your files</a>; what you type here stays while this tab
        is open. Each right byte or digit counts, so give what you have.
      </p>
      {setAside.map((other, index) => (
        <p key={index} className="notice warn row">
          <span>
            What you typed before for {other.sheet.title}, as {labelOf(other.sheet.student)}, is not saved.
          </span>
          <button onClick={() => show(other)}>Go back to it</button>
        </p>
      ))}
      {sheet.tasks.map((name) => (
        <Question
          key={name}
          task={findTask(name)}
          given={answers[name]}
          onChange={(given) => setWork({ sheet, answers: { ...answers, [name]: given }, state: 'changed' })}
        />
      ))}
      <div className="row">
        <button className="primary" onClick={() => setRefusal(attempt(save).error)}>
          Save the hand-in
        </button>
        <FileButton onFiles={open}>Open another file</FileButton>
      </div>
      <TaskStatus task={task} />
      <Problem error={refusal} />
      {work.state === 'saved' && (
        <p className="notice good" role="status">
          Saved as <code>{handInNameOf(sheet)}</code>. Send that file to your lecturer, unedited.{' '}
          {gapsIn(sheet, answers)}
        </p>
      )}
    </DropArea>
  );
}
