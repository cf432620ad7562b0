// What moves a live picture. Each is one of the browser's own controls, so the keyboard and touch work.
import { type ReactNode, useId } from 'react';
import { Action } from '../../ui/fields.tsx';
import { bitsOf } from './rows.tsx';

interface ControlProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface SliderProps extends ControlProps<number> {
  least?: number;
  most: number;
  step?: number;
  /** The value, as it is written. */
  shown?: string;
}

export function Slider({
  label,
  value,
  onChange,
  least = 0,
  most,
  step = 1,
  shown = String(value),
}: SliderProps): ReactNode {
  const id = useId();
  return (
    <div className="picture-control">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={least}
        max={most}
        step={step}
        value={value}
        aria-valuetext={shown}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span className="picture-value" aria-hidden>
        {shown}
      </span>
    </div>
  );
}

function Buttons({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="picture-control" role="group" aria-label={label}>
      <span>{label}</span>
      <div className="picture-buttons">{children}</div>
    </div>
  );
}

export function Stepper({
  label,
  value,
  onChange,
  least = 0,
  most,
}: ControlProps<number> & { least?: number; most: number }): ReactNode {
  return (
    <Buttons label={label}>
      <Action
        aria-label={`Previous ${label.toLowerCase()}`}
        enabled={value > least}
        onClick={() => onChange(value - 1)}
      >
        Previous
      </Action>
      <span className="picture-value">
        {value} of {most}
      </span>
      <Action
        aria-label={`Next ${label.toLowerCase()}`}
        enabled={value < most}
        onClick={() => onChange(value + 1)}
      >
        Next
      </Action>
    </Buttons>
  );
}

/** For a `Choice` of one bit. */
export const BIT_OPTIONS: [number, string][] = [
  [0, '0'],
  [1, '1'],
];

export function Choice<Value>({
  label,
  value,
  onChange,
  options,
}: ControlProps<Value> & { options: [value: Value, text: string][] }): ReactNode {
  return (
    <Buttons label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </Buttons>
  );
}

/** A button for each bit of a number, which flips it. */
export function BitSwitches({
  label,
  value,
  onChange,
  count = 8,
}: ControlProps<number> & { count?: number }): ReactNode {
  return (
    <Buttons label={label}>
      {bitsOf(value, count).map((bit, index) => {
        const place = count - 1 - index;
        return (
          <button
            key={place}
            type="button"
            aria-label={`Bit ${place}: ${bit}`}
            aria-pressed={bit === 1}
            onClick={() => onChange(value ^ (1 << place))}
          >
            {bit}
          </button>
        );
      })}
    </Buttons>
  );
}
