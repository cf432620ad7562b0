import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { countOf } from '../../common/format.ts';
import { MODEL_NAMES, MODELS } from '../../emulator/tracing/models.ts';
import type { Build } from '../../lab/core/build.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { DEFAULT_SETUP, deviceEntrySchema, type FirmwareEntry } from '../../lab/core/setup.ts';
import { makeFirmwareTask, USUAL_TRACES } from '../../lab/running/assignments/firmware-task.ts';
import { describeSize } from '../../lab/running/assignments/handout.ts';
import { buildFor, experimentsOf } from '../../lab/running/setups.ts';
import { NO_FIRMWARE } from '../setup/firmware/entry.ts';
import { FirmwareFields } from '../setup/firmware/FirmwareFields.tsx';
import { useImage } from '../setup/firmware/useImage.ts';
import { useAllBuilds } from '../storage/builds.ts';
import { ChoiceField, TextField } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { Card } from '../ui/labelled.tsx';
import { readNumber } from '../ui/number.ts';
import { useTitle } from '../ui/route.ts';
import { countIn, type FormProps, Line, TaskTrial, WordingFields } from './TaskForm.tsx';
import '../ui/workbench.css';

const formSchema = z.object({
  title: z.string(),
  question: z.string(),
  entry: deviceEntrySchema,
  secret: z.enum(['key', 'PIN']),
  outputs: z.enum(['given', 'left out']),
  model: z.enum(MODEL_NAMES),
  traces: z.string(),
  noise: z.string(),
  jitter: z.string(),
  window: z.string(),
});

type Form = z.output<typeof formSchema>;

const BLANK: Form = {
  title: '',
  question: '',
  entry: NO_FIRMWARE,
  secret: 'key',
  outputs: 'given',
  model: 'weight',
  traces: '',
  noise: '',
  jitter: '',
  window: '',
};

const SECRETS = [
  { value: 'key', label: 'any bytes' },
  { value: 'PIN', label: 'a PIN, in ASCII digits' },
] as const;

function experimentOf(form: Form, builds: Build[]): Experiment {
  const { entry, model, window } = form;
  const noise = form.noise.trim() === '' ? MODELS[model].noise : readNumber(form.noise);
  if (noise === undefined) throw new UserError(`The noise must be a number, and "${form.noise}" is not.`);
  const setup = {
    ...DEFAULT_SETUP,
    devices: [entry],
    analysis: 'trace',
    model,
    noise,
    jitter: countIn(form.jitter, 'The jitter') ?? null,
    traces: countIn(form.traces, 'The traces') ?? USUAL_TRACES,
    window: window || null,
  };
  return experimentsOf(setup, builds)[0] as Experiment;
}

function TraceFields({ form, change }: FormProps<Form>): ReactNode {
  const { functions } = useImage(form.entry);
  const line = (name: 'traces' | 'noise' | 'jitter', label: string, usual: number): ReactNode => (
    <Line
      label={label}
      value={form[name]}
      placeholder={String(usual)}
      onChange={(text) => change({ [name]: text })}
    />
  );
  return (
    <div className="task-fields">
      <ChoiceField
        label="The key is"
        value={form.secret}
        choices={[...SECRETS]}
        onChange={(secret) => change({ secret })}
      />
      <TextField
        label="Window (a function, or FROM:TO)"
        placeholder="the whole call"
        suggestions={functions}
        value={form.window}
        onCommit={(window) => change({ window })}
      />
      {line('traces', 'Traces for each student', USUAL_TRACES)}
      <ChoiceField
        label="Leakage model"
        value={form.model}
        choices={MODEL_NAMES}
        onChange={(model) => change({ model })}
      />
      {line('noise', 'Noise (leaked bits)', MODELS[form.model].noise)}
      {line('jitter', 'Jitter (cycles)', MODELS[form.model].jitter)}
      <ChoiceField
        label="Each call’s output is"
        value={form.outputs}
        choices={[{ value: 'given', label: 'given, if that is safe' }, 'left out']}
        onChange={(outputs) => change({ outputs })}
      />
    </div>
  );
}

export function FirmwareTaskForm(): ReactNode {
  useTitle('A task on your firmware');
  const [form, setForm] = useTyped('firmware task', formSchema, BLANK);
  const change = (changes: Partial<Form>): void => setForm((before) => ({ ...before, ...changes }));
  const builds = useAllBuilds();
  const { title, question, secret, entry } = form;
  return (
    <>
      <h1>A task on your firmware</h1>
      <p>
        Each student gets traces of your firmware under a key of their own, and must find that key. So one of
        the calls must take the key as an argument. Students are not given the firmware or its calls.
      </p>
      <div className="workbench">
        <section className="card settings" aria-label="Firmware">
          <FirmwareFields
            place="firmware task"
            entry={entry as FirmwareEntry}
            onChange={(changed) => change({ entry: changed })}
          />
        </section>
        <Card label="The task">
          <WordingFields {...{ form, change }} />
          <TraceFields {...{ form, change }} />
          <p className="muted">
            The trial makes one student’s file. It checks that the traces depend on all of the key, and that
            the outputs do not give it away. Then it runs LeakLab’s own attacks on the file.
          </p>
          <TaskTrial
            name="firmware"
            inputs={[JSON.stringify(form), buildFor(entry, builds)?.file]}
            make={async (job, report) => {
              const experiment = experimentOf(form, builds);
              const wantsOutputs = form.outputs === 'given';
              const task = await makeFirmwareTask(
                job,
                { title, question, secret, wantsOutputs, experiment },
                report,
              );
              const size = `Each student gets ${countOf(task.probe.traces, 'trace')}, in about ${describeSize([task], 1)}.`;
              return { task, notes: [task.teaches, size] };
            }}
          />
        </Card>
      </div>
    </>
  );
}
