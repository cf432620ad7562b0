import { type ReactNode, useId, useState } from 'react';

interface ChoiceProps {
  label: string;
  value: string;
  choices: (string | { value: string; label: string })[];
  onChange: (value: string) => void;
  title?: string;
}

export function ChoiceField({ label, value, choices, onChange, title }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <div className="field" title={title}>
      <label className="label" htmlFor={id}>
        {label}
      </label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
        {choices
          .map((choice) => (typeof choice === 'string' ? { value: choice, label: choice } : choice))
          .map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
      </select>
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  suggestions?: string[];
  inputMode?: 'decimal' | 'numeric';
  onCommit: (text: string) => void;
}

/** Hands its text over on Enter or on leaving, not at each key. */
export function TextField({ label, value, suggestions, onCommit, ...rest }: TextProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const listId = useId();
  const commit = (): void => {
    if (draft !== undefined && draft !== value) onCommit(draft.trim());
    setDraft(undefined);
  };
  return (
    <label className="field">
      <span className="label">{label}</span>
      <input
        {...rest}
        size={1}
        spellCheck={false}
        autoComplete="off"
        list={suggestions && listId}
        value={draft ?? value}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => key === 'Enter' && commit()}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </label>
  );
}

/** The same for several lines, which it hands over on leaving. */
export function LinesField({ label, value, placeholder = '', onCommit }: TextProps): ReactNode {
  return (
    <label className="field">
      <span className="label">{label}</span>
      <textarea
        key={value}
        {...{ placeholder, defaultValue: value, spellCheck: false }}
        rows={Math.max(2, (value || placeholder).split('\n').length)}
        onBlur={({ target }) => target.value !== value && onCommit(target.value)}
      />
    </label>
  );
}

/** A button that keeps the keyboard's focus when it has nothing to do. */
export function Action({
  enabled = true,
  onClick,
  ...rest
}: {
  enabled?: boolean;
  onClick: () => void;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return <button type="button" {...rest} aria-disabled={!enabled} onClick={() => enabled && onClick()} />;
}

export function Problem({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice warn" role="alert">
      {error instanceof Error ? error.message : 'Something went wrong.'}
    </p>
  );
}
