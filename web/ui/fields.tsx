import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { Field } from './labelled.tsx';
import { useDraft } from './useDraft.ts';

interface Choice<Value = string> {
  value: Value;
  label: string;
  /** The heading that it stands under. Those without one come first. */
  group?: string;
}

export function choicesOf(items: { name: string; title: string }[]): Choice[] {
  return items.map(({ name, title }) => ({ value: name, label: title }));
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  choices: (Value | Choice<Value>)[];
  onChange: (value: Value) => void;
  title?: string;
  /** Among settings, it takes both columns. */
  isWide?: boolean;
}

export function ChoiceField<Value extends string>({
  label,
  value,
  choices,
  onChange,
  title,
  isWide,
}: ChoiceProps<Value>): ReactNode {
  const id = useId();
  const all = choices.map((choice): Choice<Value> =>
    typeof choice === 'string' ? { value: choice, label: choice } : choice,
  );
  const groups = [...new Set(all.flatMap(({ group }) => group ?? []))];
  const optionsUnder = (heading?: string): ReactNode =>
    all
      .filter(({ group }) => group === heading)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));
  return (
    <div className={isWide ? 'field wide' : 'field'} title={title}>
      <label className="label" htmlFor={id}>
        {label}
      </label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {optionsUnder(undefined)}
        {groups.map((group) => (
          <optgroup key={group} label={group}>
            {optionsUnder(group)}
          </optgroup>
        ))}
      </select>
    </div>
  );
}

interface ActionFieldProps extends Pick<ChoiceProps<string>, 'label' | 'choices'> {
  verb?: string;
  onChoose: (value: string) => void;
}

/** A list whose choice does something. Keys change a closed list at each press, so they need Enter after them. */
export function ActionField({ label, choices, verb = 'Add', onChoose }: ActionFieldProps): ReactNode {
  const [pending, setPending] = useState('');
  const isKeyDown = useRef(false);
  function choose(value: string): void {
    setPending('');
    if (value !== '') onChoose(value);
  }
  function onKeyDown(event: KeyboardEvent): void {
    isKeyDown.current = !['Enter', ' ', 'Tab'].includes(event.key) && !event.altKey;
    if (event.key !== 'Enter' || pending === '') return;
    event.preventDefault();
    choose(pending);
  }
  const release = (): void => {
    isKeyDown.current = false;
  };
  return (
    <div className="action-field" onKeyDown={onKeyDown} onKeyUp={release} onPointerDown={release}>
      <ChoiceField
        label={label}
        value={pending}
        choices={[{ value: '', label: 'choose…' }, ...choices]}
        onChange={(value) => (isKeyDown.current ? setPending(value) : choose(value))}
      />
      {pending !== '' && <button onClick={() => choose(pending)}>{verb}</button>}
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  suggestions?: string[];
  inputMode?: 'decimal' | 'numeric';
  isWide?: boolean;
  onCommit: (text: string) => void;
}

/** Hands its text over on Enter or on leaving, not at each key. */
export function TextField({ label, value, suggestions, isWide, onCommit, ...rest }: TextProps): ReactNode {
  const draft = useDraft<HTMLInputElement>(label, value, (text) => onCommit(text.trim()));
  const listId = useId();
  return (
    <Field label={label} isWide={isWide}>
      <input
        {...rest}
        size={1}
        spellCheck={false}
        autoComplete="off"
        list={suggestions && listId}
        {...draft}
        onKeyDown={({ key }) => key === 'Enter' && draft.onBlur()}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </Field>
  );
}

/** The same for several lines, which it hands over on leaving. */
export function LinesField({ label, value, placeholder = '', isWide, onCommit }: TextProps): ReactNode {
  const draft = useDraft<HTMLTextAreaElement>(label, value, onCommit);
  return (
    <Field label={label} isWide={isWide}>
      <textarea
        {...draft}
        placeholder={placeholder}
        spellCheck={false}
        rows={Math.max(2, (value || placeholder).split('\n').length)}
      />
    </Field>
  );
}

/** Those of a text's lines that are not blank. */
export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

interface ActionProps {
  enabled?: boolean;
  /** A double click counts once, whatever the first click has moved under the pointer. */
  once?: boolean;
  onClick: () => void;
  className?: string;
  children: ReactNode;
}

function ignoreIfRepeated(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** A button that keeps the keyboard's focus when it has nothing to do. */
export function Action({ enabled = true, once = false, onClick, ...rest }: ActionProps): ReactNode {
  function click({ detail }: { detail: number }): void {
    if (!enabled || (once && detail > 1)) return;
    if (once) addEventListener('click', ignoreIfRepeated, { capture: true, once: true });
    onClick();
  }
  return <button type="button" {...rest} aria-disabled={!enabled} onClick={click} />;
}

export function Problem({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice warn" role="alert">
      {error instanceof Error ? error.message : 'Something went wrong.'}
    </p>
  );
}
