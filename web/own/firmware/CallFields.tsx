import type { ReactNode } from 'react';
import { Action, ChoiceField, TextField } from '../../ui/fields.tsx';
import { useRemoval } from '../../ui/useUndo.tsx';
import { argumentSchema, type CallDraft, callSchema } from './project.ts';

/** By what starts each in `--call`. */
const ARGUMENTS = new Map([
  ['input:', { label: 'the input', value: 'its bytes', example: '16' }],
  ['public:', { label: 'public input', value: 'its bytes', example: '16' }],
  ['key:', { label: 'the key', value: 'its bytes', example: '16' }],
  ['out:', { label: 'the output', value: 'its bytes', example: '16' }],
  ['buf:', { label: 'a context', value: 'name:bytes', example: 'context:256' }],
  ['random:', { label: 'fresh random', value: 'its bytes', example: '16' }],
  ['once:', { label: 'fixed random', value: 'its bytes', example: '16' }],
  ['hex:', { label: 'given bytes', value: 'in hex', example: '00' }],
  ['', { label: 'a number', value: 'its value', example: '0' }],
  ['&', { label: 'an address', value: 'of the symbol', example: '' }],
]);

const KINDS = [
  ...Array.from(ARGUMENTS, ([value, { label }]) => ({ value, label })),
  { value: 'remove', label: '(remove it)' },
];

interface CallProps {
  call: CallDraft;
  title: string;
  functions: string[];
  onChange: (call: CallDraft) => void;
  onRemove: () => void;
}

function Call({ call, title, functions, onChange, onRemove }: CallProps): ReactNode {
  const change = (args: CallDraft['args']): void => onChange({ ...call, args });
  const removal = useRemoval(`arguments of ${title} ${call.name}`, argumentSchema, call.args, change);
  function choose(index: number, prefix: string): void {
    if (prefix === 'remove') removal.remove(index, `argument ${index + 1}`);
    else change(call.args.with(index, [prefix, ARGUMENTS.get(prefix)?.example ?? '']));
  }
  return (
    <div className="item wide" role="group" aria-label={title}>
      <strong>{title}</strong>
      <Action once className="quiet" aria-label={`Remove: ${title}`} onClick={onRemove}>
        Remove
      </Action>
      <div className="wide">
        <TextField
          label="Function"
          placeholder="its name or address"
          suggestions={functions}
          value={call.name}
          onCommit={(name) => onChange({ ...call, name })}
        />
      </div>
      {call.args.flatMap(([prefix, value], index) => [
        <ChoiceField
          key={`${index} kind`}
          label={`Argument ${index + 1}`}
          value={prefix}
          choices={KINDS}
          onChange={(chosen) => choose(index, chosen)}
        />,
        <TextField
          key={`${index} value`}
          label={ARGUMENTS.get(prefix)?.value ?? ''}
          value={value}
          onCommit={(text) => change(call.args.with(index, [prefix, text]))}
        />,
      ])}
      {removal.button}
      <button className="quiet wide" onClick={() => change([...call.args, ['out:', '16']])}>
        Add an argument
      </button>
    </div>
  );
}

interface Props {
  calls: CallDraft[];
  functions: string[];
  onChange: (calls: CallDraft[]) => void;
}

/** What `--call` says, as a form. */
export function CallFields({ calls, functions, onChange }: Props): ReactNode {
  const removal = useRemoval('calls', callSchema, calls, onChange);
  return (
    <fieldset>
      <legend>Calls</legend>
      {calls.map((call, index) => (
        <Call
          key={index}
          {...{ call, functions }}
          title={index === calls.length - 1 ? 'The measured call' : `Set-up call ${index + 1}`}
          onChange={(changed) => onChange(calls.with(index, changed))}
          onRemove={() => removal.remove(index, `the call ${call.name}`)}
        />
      ))}
      {removal.button}
      <button
        className="wide"
        onClick={() => onChange(calls.toSpliced(-1, 0, { name: '', args: [['key:', '16']] }))}
      >
        Add a call before it
      </button>
    </fieldset>
  );
}
