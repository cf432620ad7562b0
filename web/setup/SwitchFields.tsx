import { type ReactNode, useState } from 'react';
import type { Device } from '../../lab/core/device.ts';
import type { DeviceEntry } from '../../lab/core/setup.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { ChoiceField, TextField } from '../ui/fields.tsx';
import { withChoice } from './changes.ts';
import { wordsFor } from './wording.ts';

interface SwitchProps {
  device: Device;
  name: string;
  given?: string;
  onChange: (value: string) => void;
}

const TYPED = { value: '', label: 'a number…' };

/** One with a range offers its usual values, and a field for any other. */
function SwitchField({ device, name, given, onChange }: SwitchProps): ReactNode {
  const values = device.switches[name] ?? [];
  const wording = device.switchFields?.[name] ?? { label: name };
  const range = device.ranges?.[name];
  const value = given ?? values[0] ?? '';
  const [wantsTyping, setWantsTyping] = useState(false);
  const isTyped = range !== undefined && (wantsTyping || !values.includes(value));
  function choose(chosen: string): void {
    setWantsTyping(chosen === TYPED.value);
    if (chosen !== TYPED.value) onChange(chosen);
  }

  if (values.every((each) => each === 'true' || each === 'false'))
    return (
      <label className="tick wide">
        <input
          type="checkbox"
          checked={value === 'true'}
          onChange={({ target }) => onChange(String(target.checked))}
        />
        {wording.label}
      </label>
    );
  const choices = values.map((each) => ({ value: each, label: wordsFor(wording, each) }));
  return (
    <>
      <ChoiceField
        isWide
        label={wording.label}
        value={isTyped ? TYPED.value : value}
        choices={range ? [...choices, TYPED] : choices}
        onChange={choose}
      />
      {isTyped && (
        <TextField
          isWide
          label={`That number, from ${range.least} to ${range.most}`}
          inputMode="numeric"
          value={value}
          onCommit={onChange}
        />
      )}
    </>
  );
}

/** A field for each switch of the entry's device. */
export function SwitchFields({
  entry,
  onChange,
}: {
  entry: DeviceEntry;
  onChange: (entry: DeviceEntry) => void;
}): ReactNode {
  const device = deviceOf(entry);
  return Object.keys(device.switches).map((name) => (
    <SwitchField
      key={`${entry.name} ${name}`}
      device={device}
      name={name}
      given={entry.switches[name]}
      onChange={(value) => onChange({ ...entry, switches: withChoice(entry.switches, name, value) })}
    />
  ));
}
