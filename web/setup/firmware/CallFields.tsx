import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { Action, ChoiceField, TextField } from '../../ui/fields.tsx';
import { useRemoval } from '../../ui/useUndo.tsx';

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

/** An argument is what comes before its value in `--call`, such as `input:`, and that value. */
const argumentSchema = z.tuple([z.string(), z.string()]);

interface CallDraft {
  name: string;
  args: z.output<typeof argumentSchema>[];
}

/** Unlike `parseCall`, it takes a call that is unfinished or wrong, so that the user can mend it. */
function draftOf(call: string): CallDraft {
  const [, name = call, list = ''] = /^([^(]*)\((.*)\)$/s.exec(call) ?? [];
  const args = (list === '' ? [] : list.split(',')).map((text): [string, string] => {
    const argument = text.trim();
    const prefix = [...ARGUMENTS.keys()].find((each) => each !== '' && argument.startsWith(each)) ?? '';
    return [prefix, argument.slice(prefix.length)];
  });
  return { name, args };
}

/** A whole call may have been pasted in place of the name. */
function textOf({ name, args }: CallDraft): string {
  return /\(.*\)$/.test(name) ? name : `${name}(${args.map((pair) => pair.join('')).join(', ')})`;
}

interface CallProps {
  place: string;
  call: CallDraft;
  title: string;
  functions: string[];
  onChange: (call: CallDraft) => void;
  onRemove: () => void;
}

function Call({ place, call, title, functions, onChange, onRemove }: CallProps): ReactNode {
  const change = (args: CallDraft['args']): void => onChange({ ...call, args });
  const removal = useRemoval(
    `arguments of ${title} ${call.name} in ${place}`,
    argumentSchema,
    call.args,
    change,
  );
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
      <TextField
        isWide
        label="Function"
        placeholder="its name or address"
        suggestions={functions}
        value={call.name}
        onCommit={(name) => onChange({ ...call, name })}
      />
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
  place: string;
  calls: string[];
  functions: string[];
  onChange: (calls: string[]) => void;
}

/** What `--call` says, as a form. */
export function CallFields({ place, calls, functions, onChange }: Props): ReactNode {
  const removal = useRemoval(`calls in ${place}`, z.string(), calls, onChange);
  return (
    <fieldset>
      <legend>Calls</legend>
      {calls.map((call, index) => (
        <Call
          key={index}
          place={place}
          call={draftOf(call)}
          functions={functions}
          title={index === calls.length - 1 ? 'The measured call' : `Set-up call ${index + 1}`}
          onChange={(changed) => onChange(calls.with(index, textOf(changed)))}
          onRemove={() => removal.remove(index, `the call ${draftOf(call).name}`)}
        />
      ))}
      {removal.button}
      <button className="wide" onClick={() => onChange(calls.toSpliced(-1, 0, '(key:16)'))}>
        Add a call before it
      </button>
    </fieldset>
  );
}
