import { type ReactNode, useState } from 'react';
import { DEVICES, findDevice } from '../../lab/catalogue.ts';
import type { Device } from '../../lab/core/device.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { areAlike, withChoice, withDevice } from '../setup/changes.ts';
import { ChoiceField, TextField } from '../ui/fields.tsx';

export interface Props {
  setup: Setup;
  onChange: (setup: Setup) => void;
}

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
  const range = device.ranges?.[name];
  const value = given ?? values[0] ?? '';
  const [wantsTyping, setWantsTyping] = useState(false);
  const isTyped = range !== undefined && (wantsTyping || !values.includes(value));
  function choose(chosen: string): void {
    setWantsTyping(chosen === TYPED.value);
    if (chosen !== TYPED.value) onChange(chosen);
  }
  return (
    <>
      <ChoiceField
        label={`Its ${name}`}
        value={isTyped ? TYPED.value : value}
        choices={range ? [...values, TYPED] : values}
        onChange={choose}
      />
      {isTyped && (
        <TextField
          label={`${name}, ${range.least} to ${range.most}`}
          inputMode="numeric"
          value={value}
          onCommit={onChange}
        />
      )}
    </>
  );
}

export function DeviceFields({ setup, onChange, index }: Props & { index: number }): ReactNode {
  const chosen = setup.devices[index];
  const first = findDevice(setup.devices[0]?.name ?? '');
  const offered = DEVICES.filter((device) => index === 0 || areAlike(device, first)).map(
    ({ name, title }) => ({ value: name, label: title }),
  );
  return (
    <>
      <div className="wide">
        <ChoiceField
          label={index === 0 ? 'Device' : 'Beside it'}
          value={chosen?.name ?? ''}
          choices={index === 0 ? offered : [{ value: '', label: 'nothing' }, ...offered]}
          onChange={(name) =>
            onChange(name ? withDevice(setup, index, name) : { ...setup, devices: setup.devices.slice(0, 1) })
          }
        />
      </div>
      {chosen &&
        Object.keys(findDevice(chosen.name).switches).map((name) => (
          <SwitchField
            key={`${chosen.name} ${name}`}
            device={findDevice(chosen.name)}
            name={name}
            given={chosen.switches[name]}
            onChange={(value) =>
              onChange({
                ...setup,
                devices: setup.devices.with(index, {
                  ...chosen,
                  switches: withChoice(chosen.switches, name, value),
                }),
              })
            }
          />
        ))}
    </>
  );
}
