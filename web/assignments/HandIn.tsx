import { type ReactNode, useEffect, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { labelOf } from '../../lab/running/assignments/class-list.ts';
import {
  type Answer,
  type Answers,
  answerTo,
  gapsIn,
  handInNameOf,
  openWork,
  SHEET_NAME,
  sheetSchema,
  writeHandIn,
} from '../../lab/running/assignments/hand-in.ts';
import { sampleTraceFile } from '../../lab/running/assignments/sample.ts';
import { isDefence, tasksOf } from '../../lab/running/assignments/task-list.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { attempt } from '../ui/attempt.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { useTitle } from '../ui/route.ts';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { answersSchema, storeAnswers, storedAnswers } from './drafts.ts';
import { takeFocus } from './focus.ts';
import { DefenceAnswer, KeyAnswer } from './Questions.tsx';
import './assignments.css';

const workSchema = z.object({
  sheet: sheetSchema,
  answers: answersSchema,
  state: z.enum(['opened', 'changed', 'saved']),
});

type Work = z.output<typeof workSchema>;

// macOS leaves a file that starts with ._ beside each file on some disks.
const HAND_IN_FILE = /(^|\/)(?!\._|sheet\.json$)[^/]*\.json$/i;
const SHEET_FILE = /(^|\/)(?!\._)(sheet\.json|[^/]*\.npz)$/i;

/** A student may drop their whole folder. A hand-in in it says more than the sheet does. */
function chooseFrom(files: Dropped): Dropped[number] {
  if (files.filter(([path]) => HAND_IN_FILE.test(path)).length > 1)
    throw new UserError(
      'There is more than one .json file there. Choose the hand-in that you want to go on with.',
    );
  const ending = (pattern: RegExp): Dropped[number] | undefined => files.find(([path]) => pattern.test(path));
  const chosen = ending(HAND_IN_FILE) ?? ending(SHEET_FILE) ?? files[0];
  if (!chosen) throw new UserError('That folder is empty.');
  return chosen;
}

/** What a hand-in holds for each task, which is all that two sets of answers can differ in. */
function contentsOf({ sheet, answers }: Work): string {
  const given = tasksOf(sheet).map((task) => answerTo(task, answers));
  return JSON.stringify([sheet.ticket, ...given.map(({ answer, reason }) => [answer.trim(), reason.trim()])]);
}

export default function HandInPage(): ReactNode {
  useTitle('Hand in');
  // The first is on show. The others were not saved when another file took their place.
  const [[work, ...setAside], setAll] = useTyped('hand-in', z.array(workSchema), []);
  const setWork = (changed: Work): void => setAll([changed, ...setAside]);
  const [refusal, setRefusal] = useState<unknown>();
  const [storageError, setStorageError] = useState<unknown>();
  const task = useTask('opening a sheet');
  const isUnsaved = work?.state === 'changed' || setAside.length > 0;

  useEffect(() => {
    // It stays after the page is left, since so does the work.
    onbeforeunload = isUnsaved ? (event) => event.preventDefault() : null;
  }, [isUnsaved]);

  /** `draft` is what the browser has stored for the same student. */
  function show(next: Work, draft?: Work): void {
    setRefusal(undefined);
    setAll((all) => {
      const unsaved = [...all, ...(draft ? [draft] : [])].filter(({ state }) => state === 'changed');
      const others = new Map(unsaved.map((each) => [contentsOf(each), each]));
      others.delete(contentsOf(next));
      return [next, ...others.values()];
    });
  }

  const open = (files: Dropped): void =>
    task.start('Reading', async () => {
      const { sheet, answers } = await openWork(sourceOfBlob(...chooseFrom(files)));
      const isBlank = Object.keys(answers).length === 0;
      if (sheet.ticket === work?.sheet.ticket && isBlank) return;
      const stored = await storedAnswers(sheet);
      const draft: Work | undefined = stored && { sheet, answers: stored, state: 'changed' };
      show(isBlank && draft ? draft : { sheet, answers, state: 'opened' }, draft);
    });

  const openSample = (): void =>
    task.start('Measuring the sample', async (job) => {
      const file = await sampleTraceFile(job);
      const { sheet, answers } = await openWork(sourceOfBlob(file.name, file));
      job.signal.throwIfAborted();
      download(file.name, file);
      show({ sheet, answers, state: 'opened' });
    });

  if (!work)
    return (
      <DropArea className="card stack welcome" onFiles={open}>
        <h1>Hand in an assignment</h1>
        <p>
          Drop the folder that your lecturer gave you, or <code>{SHEET_NAME}</code> or any <code>.npz</code>{' '}
          file from it, to see the questions and answer them. To go on with a hand-in that you have saved,
          drop that.
        </p>
        <div className="row">
          {' '}
          <FileButton className="primary" onFiles={open}>
            Choose a file
          </FileButton>
          <button onClick={openSample}>Try a sample</button>
          <span className="muted">The sample downloads a small trace file, and opens its question.</span>
        </div>
        <TaskStatus task={task} />
        <p className="muted">
          Nothing is sent from here: you get one file, to send yourself. The attacks are under{' '}
          <a href="#/own/traces">Your traces</a>.
        </p>
      </DropArea>
    );

  const { sheet, answers } = work;
  const tasks = tasksOf(sheet);
  function answer(changed: Answers): void {
    setWork({ sheet, answers: changed, state: 'changed' });
    storeAnswers(sheet, changed).then(() => setStorageError(undefined), setStorageError);
  }

  function save(): void {
    download(handInNameOf(sheet), writeHandIn(sheet, answers), 'application/json');
    setWork({ sheet, answers, state: 'saved' });
  }

  return (
    <DropArea
      className={`stack assignments ${tasks.some(isDefence) ? 'with-code' : 'narrow'}`}
      onFiles={open}
    >
      <h1 key={sheet.ticket} tabIndex={-1} ref={takeFocus}>
        {sheet.title}
      </h1>
      <p>
        This is the hand-in of <strong>{labelOf(sheet.student)}</strong>. If that is not you, ask for your own
        files.
      </p>
      <p className="muted">
        {!tasks.every(isDefence) && (
          <>
            Attack each trace file under <a href="#/own/traces">Your traces</a>. Each right byte or digit
            counts, so give what you have.{' '}
          </>
        )}
        What you type is kept in this browser, and comes back when you open your file here again. Nothing is
        handed in until you save the hand-in, below, and send it.
      </p>
      <Problem error={storageError} />
      {setAside.map((other, index) => (
        <p key={index} className="notice warn row">
          <span>
            What you typed before for {other.sheet.title}, as {labelOf(other.sheet.student)}, is not saved.
          </span>
          <button onClick={() => show(other)}>Go back to it</button>
        </p>
      ))}
      {tasks.map((asked) => {
        const key = `${asked.name} for ${sheet.ticket}`;
        const given = answerTo(asked, answers);
        const onChange = (changed: Answer): void => answer({ ...answers, [asked.name]: changed });
        return isDefence(asked) ? (
          <DefenceAnswer key={key} place={key} task={asked} given={given} onChange={onChange} />
        ) : (
          <KeyAnswer key={key} task={asked} given={given} onChange={onChange} />
        );
      })}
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
