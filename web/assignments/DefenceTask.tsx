import { type ReactNode, useState } from 'react';
import * as z from 'zod/mini';
import { LEVELS } from '../../compiler/levels.ts';
import { CPUS } from '../../emulator/machine.ts';
import type { DefenceRequest } from '../../lab/running/assignments/defence-task.ts';
import { OFFERED_CHECKS, USUAL_GOAL } from '../../lab/running/assignments/offered-checks.ts';
import { readSource } from '../../lab/running/assignments/own-tasks.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { LazyCEditor } from '../editor/LazyCEditor.tsx';
import { CORES } from '../setup/firmware/FirmwareFields.tsx';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Action, ChoiceField, linesOf } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { Card, Field } from '../ui/labelled.tsx';
import { useTitle } from '../ui/route.ts';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { useTypedUndo } from '../ui/useUndo.tsx';
import starter from './example/tag.c?raw';
import solution from './example/tag-solution.c?raw';
import { countIn, type FormProps, Line, TaskTrial, WordingFields } from './TaskForm.tsx';
import { Ticks } from './Ticks.tsx';
import '../workshop/workshop.css';

const formSchema = z.object({
  title: z.string(),
  question: z.string(),
  /** The first is the one that students edit. */
  files: z.array(z.object({ name: z.string(), text: z.string() })),
  solution: z.string(),
  calls: z.string(),
  cpu: z.enum(CPUS),
  level: z.enum(LEVELS),
  checks: z.array(z.string()),
  window: z.string(),
  goal: z.string(),
  budget: z.string(),
  par: z.string(),
});

type Form = z.output<typeof formSchema>;

const EXAMPLE: Form = {
  title: 'Check the tag',
  question: '',
  files: [{ name: 'tag.c', text: starter }],
  solution,
  calls: 'check_tag(key:16, input:16, out:1)',
  cpu: 'm4',
  level: '2',
  checks: ['constant-time'],
  window: '',
  goal: '',
  budget: '',
  par: '',
};

const isExample = ({ files }: Form): boolean => files.length === 1 && files[0]?.text === starter;

function requestOf(form: Form): DefenceRequest {
  return {
    ...form,
    calls: linesOf(form.calls),
    solution: form.solution.trim() === '' ? undefined : form.solution,
    window: form.window.trim() || undefined,
    goal: form.goal.trim() || undefined,
    budget: countIn(form.budget, 'The budget'),
    par: countIn(form.par, 'Par'),
  };
}

/** The first files that are given take the place of the example. Later ones are added, or replace their namesakes. */
function withFiles(form: Form, given: Form['files']): Form {
  const kept = isExample(form) ? [] : form.files;
  const files = [...new Map([...kept, ...given].map((file) => [file.name, file])).values()];
  const first = files.find(({ name }) => name.endsWith('.c'));
  const ordered = first ? [first, ...files.filter((file) => file !== first)] : files;
  if (!isExample(form)) return { ...form, files: ordered };
  const unlessExample = (field: 'title' | 'calls' | 'solution'): string =>
    form[field] === EXAMPLE[field] ? '' : form[field];
  return {
    ...form,
    files: ordered,
    title: unlessExample('title'),
    calls: unlessExample('calls'),
    solution: unlessExample('solution'),
  };
}

function Sources({ form, change }: FormProps<Form>): ReactNode {
  const { files } = form;
  const [opened, setOpened] = useState('');
  const shown = files.find(({ name }) => name === opened) ?? files[0];
  const others = files.filter((file) => file !== shown);
  const reading = useTask('reading a defence’s files');
  const undo = useTypedUndo('files of a defence task', formSchema.shape.files, (restored) =>
    change({ files: withFiles(form, restored).files }),
  );

  const add = (dropped: Dropped): void =>
    reading.start('Reading', async () => {
      const given = await Promise.all(
        dropped.map(async ([path, file]) => ({
          name: file.name,
          text: await readSource(sourceOfBlob(path, file)),
        })),
      );
      const replaced = files.filter(({ name, text }) =>
        given.some((file) => file.name === name && file.text !== text),
      );
      if (replaced.length > 0)
        undo.remember(`the earlier ${replaced.map(({ name }) => name).join(', ')}`, replaced);
      change(withFiles(form, given));
    });

  if (!shown) return null;
  return (
    <DropArea className="card stack" onFiles={add}>
      <h2>Your C</h2>
      <div className="row" role="group" aria-label="Files">
        {files.map(({ name }) => (
          <button
            key={name}
            className="file-tab"
            aria-pressed={name === shown.name}
            onClick={() => setOpened(name)}
          >
            {name}
          </button>
        ))}
        <FileButton onFiles={add}>{isExample(form) ? 'Use your own files' : 'Add files'}</FileButton>
        {shown !== files[0] && shown.name.endsWith('.c') && (
          <button className="quiet" onClick={() => change({ files: [shown, ...others] })}>
            Have students edit this one
          </button>
        )}
        {others.length > 0 && (
          <Action
            once
            className="quiet"
            onClick={() => {
              undo.remember(shown.name, [shown]);
              change({ files: others });
            }}
          >
            Remove this file
          </Action>
        )}
      </div>
      <TaskStatus task={reading} />
      {undo.button}
      <LazyCEditor
        key={shown.name}
        path={shown.name}
        label={`${shown.name}, which students ${shown === files[0] ? 'are given to mend' : 'can read but not change'}`}
        value={shown.text}
        onChange={(text) =>
          change({ files: files.map((file) => (file === shown ? { ...file, text } : file)) })
        }
      />
      <LazyCEditor
        path={files[0]?.name ?? ''}
        label={`Your solution (optional): ${files[0]?.name} as you would mend it. Students are not given it.`}
        value={form.solution}
        onChange={(text) => change({ solution: text })}
      />
    </DropArea>
  );
}

function Rules({ form, change }: FormProps<Form>): ReactNode {
  const taken = OFFERED_CHECKS.filter(({ name }) => form.checks.includes(name)).map(({ takes }) => takes);
  const line = (
    name: 'window' | 'goal' | 'budget' | 'par',
    label: string,
    placeholder: string,
  ): ReactNode => (
    <Line {...{ label, placeholder }} value={form[name]} onChange={(text) => change({ [name]: text })} />
  );
  const hasSolution = form.solution.trim() !== '';
  return (
    <>
      <Field label="Calls, one to a line; the last is measured. Arguments may be key:N, input:N, random:N and out:N">
        <textarea
          className="calls"
          rows={2}
          spellCheck={false}
          placeholder="such as encrypt(key:16, input:16, out:16)"
          value={form.calls}
          onChange={({ target }) => change({ calls: target.value })}
        />
      </Field>
      <Ticks
        legend="What must find nothing in a student’s code"
        choices={OFFERED_CHECKS}
        ticked={form.checks}
        onChange={(checks) => change({ checks })}
      />
      <div className="task-fields">
        {taken.includes('window') && line('window', 'The function that the probe looks at', 'the whole call')}
        {taken.includes('goal') && line('goal', 'A skip’s goal, such as output=01', USUAL_GOAL)}
        <ChoiceField label="Core" value={form.cpu} choices={CORES} onChange={(cpu) => change({ cpu })} />
        <ChoiceField
          label="Optimisation"
          value={form.level}
          choices={LEVELS.map((value) => ({ value, label: `-O${value}` }))}
          onChange={(level) => change({ level })}
        />
        {line(
          'budget',
          'Budget (modelled cycles)',
          hasSolution || form.par ? 'twice par' : 'ten times your C’s',
        )}
        {line('par', 'Par, for full marks', hasSolution ? 'your solution’s + 10%' : 'the budget')}
      </div>
    </>
  );
}

export function DefenceTaskForm(): ReactNode {
  useTitle('A defence of your C');
  const [form, setForm] = useTyped('defence task', formSchema, EXAMPLE);
  const change = (changes: Partial<Form>): void => setForm((before) => ({ ...before, ...changes }));
  return (
    <>
      <h1>A defence of your C</h1>
      <p>
        Give C that computes the right thing, and can be broken. Students must mend one file of it, so that
        the results stay the same and the attacks fail.{isExample(form) && ' An example is filled in.'}
      </p>
      <div className="defence-form">
        <Sources {...{ form, change }} />
        <Card label="The task">
          <WordingFields {...{ form, change }} />
          <Rules {...{ form, change }} />
          <TaskTrial
            name="defence"
            inputs={[JSON.stringify(form)]}
            make={async (job, report) => {
              const { makeDefenceTask } = await import('../../lab/running/assignments/defence-task.ts');
              const { defence, notes } = await makeDefenceTask(job, requestOf(form), report);
              return { task: defence, notes };
            }}
          />
        </Card>
      </div>
    </>
  );
}
