import type { ReactNode } from 'react';

interface Props {
  legend: string;
  choices: { name: string; title: string; summary: string }[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

export function Ticks({ legend, choices, ticked, onChange }: Props): ReactNode {
  return (
    <fieldset className="assignment-tasks">
      <legend className="label">{legend}</legend>
      {choices.map(({ name, title, summary }) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={ticked.includes(name)}
            onChange={({ target }) =>
              onChange(target.checked ? [...ticked, name] : ticked.filter((each) => each !== name))
            }
          />
          <span>
            {title} <span className="muted">{summary}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
