import { type ReactNode, useState } from 'react';
import type { Answers } from '../../../lab/traces/contents.ts';
import { DECIMAL_MARKS } from '../../../lab/traces/csv/marks.ts';
import { Question } from '../../../lab/traces/tables/question.ts';
import { mayBeTraces, RAW_TYPES } from '../../../lab/traces/tables/raw-layout.ts';
import { baseName } from '../../../lab/traces/tables/source.ts';
import type { Dropped } from '../../ui/Drop.tsx';
import { ChoiceField } from '../../ui/fields.tsx';
import { Field } from '../../ui/labelled.tsx';

const ORDERS = [
  { value: 'le', label: 'little-endian' },
  { value: 'be', label: 'big-endian' },
];

function CountField({
  label,
  name,
  ...rest
}: {
  label: string;
  name: string;
  defaultValue?: number;
}): ReactNode {
  return (
    <Field label={label}>
      <input
        name={name}
        inputMode="numeric"
        pattern="\d+"
        title="Digits alone, like 5000"
        required
        {...rest}
      />
    </Field>
  );
}

/** `onAnswer` gets `TYPE:WIDTH:SKIP`. */
function RawFields({ file, onAnswer }: { file: string; onAnswer: (layout: string) => void }): ReactNode {
  const isTraces = mayBeTraces(file);
  const [type, setType] = useState(isTraces ? 'int16' : 'uint8');
  const [order, setOrder] = useState('le');
  return (
    <form
      className="raw-layout"
      aria-label={`The layout of ${file}`}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        const counts = ['width', 'skipped'].map((name) => form.get(name) as string);
        onAnswer([type + order, ...counts].join(':'));
      }}
    >
      <ChoiceField label="Type" value={type} choices={RAW_TYPES} onChange={setType} />
      <ChoiceField label="Byte order" value={order} choices={ORDERS} onChange={setOrder} />
      <CountField
        label={isTraces ? 'Samples in a trace' : 'Values for each trace'}
        name="width"
        defaultValue={isTraces ? undefined : 16}
      />
      <CountField label="Bytes of header" name="skipped" defaultValue={0} />
      <button className="primary">Read it so</button>
    </form>
  );
}

interface Props {
  error: unknown;
  files: Dropped;
  answers: Answers;
  onAnswer: (files: Dropped, answers: Answers) => void;
}

/** Where reading has stopped at a question, the ways to answer it. A role is chosen among the other settings. */
export function Answering({ error, files, answers, onAnswer }: Props): ReactNode {
  if (!(error instanceof Question)) return null;
  const { about, file } = error;
  if (about === 'decimal')
    return (
      <div className="row">
        {DECIMAL_MARKS.map((decimal) => (
          <button key={decimal} onClick={() => onAnswer(files, { ...answers, decimal })}>
            It is a {decimal}
          </button>
        ))}
      </div>
    );
  if (file === undefined) return null;

  const others = files.filter(([path]) => path !== file && !path.startsWith(`${file}/`));
  // One answer does for all the captures that are named alike.
  const isSeries =
    mayBeTraces(file) && others.some(([path]) => path.replace(/\d+/g, '') === file.replace(/\d+/g, ''));
  const answerRaw = (layout: string): void =>
    onAnswer(files, { ...answers, raw: [...(answers.raw ?? []), isSeries ? layout : `${file}=${layout}`] });
  return (
    <>
      {about === 'raw' && <RawFields key={file} file={file} onAnswer={answerRaw} />}
      {others.length > 0 && (
        <div className="row">
          <button onClick={() => onAnswer(others, answers)}>Leave {baseName(file)} out</button>
        </div>
      )}
    </>
  );
}
