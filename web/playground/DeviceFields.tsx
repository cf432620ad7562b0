import { type ReactNode, useState } from 'react';
import { DEVICES } from '../../lab/catalogue.ts';
import type { Device } from '../../lab/core/device.ts';
import { type DeviceEntry, deviceEntrySchema, isFirmware } from '../../lab/core/setup.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { canPair, withChoice, withDevice } from '../setup/changes.ts';
import { NO_FIRMWARE } from '../setup/firmware/entry.ts';
import { CORES, FirmwareFields } from '../setup/firmware/FirmwareFields.tsx';
import type { Props } from '../setup/Settings.tsx';
import { ChoiceField, choicesOf, TextField } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';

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

const NOTHING = { value: '', label: 'nothing' };
const OWN = { value: 'own', label: 'Your firmware…' };

function DeviceField({ setup, onChange, index }: Props & { index: number }): ReactNode {
  const [lastFirmware, setLastFirmware] = useTyped<DeviceEntry>(
    'playground firmware',
    deviceEntrySchema,
    NO_FIRMWARE,
  );
  const chosen = setup.devices[index];
  const first = deviceOf(setup.devices[0] as DeviceEntry);
  const offered = choicesOf(DEVICES.filter((device) => index === 0 || canPair(device, first)));

  /** The calls and the board of firmware that leaves the set-up come back with it. */
  function choose(name: string): void {
    const firmware = setup.devices.find(isFirmware) ?? lastFirmware;
    setLastFirmware(chosen?.firmware ? chosen : firmware);
    if (name === NOTHING.value) onChange({ ...setup, devices: setup.devices.slice(0, 1) });
    else onChange(withDevice(setup, index, name === OWN.value ? firmware : name));
  }

  return (
    <>
      <ChoiceField
        isWide
        label={index === 0 ? 'Device' : 'Beside it'}
        value={chosen?.firmware ? OWN.value : (chosen?.name ?? NOTHING.value)}
        choices={index === 0 ? [OWN, ...offered] : [NOTHING, OWN, ...offered]}
        onChange={choose}
      />
      {chosen &&
        Object.keys(deviceOf(chosen).switches).map((name) => (
          <SwitchField
            key={`${chosen.name} ${name}`}
            device={deviceOf(chosen)}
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

export function DeviceFields({ setup, onChange }: Props): ReactNode {
  const { devices } = setup;
  return (
    <>
      <fieldset>
        <legend>Target</legend>
        <DeviceField setup={setup} onChange={onChange} index={0} />
        <DeviceField setup={setup} onChange={onChange} index={1} />
        {!devices.every(isFirmware) && (
          <ChoiceField
            label={devices.some(isFirmware) ? 'Our device’s core' : 'Core'}
            value={setup.cpu ?? ''}
            choices={[{ value: '', label: 'default' }, ...CORES]}
            onChange={(cpu) => onChange({ ...setup, cpu: cpu || null })}
          />
        )}
      </fieldset>
      {devices.map(
        (entry, index) =>
          isFirmware(entry) && (
            <FirmwareFields
              key={index}
              place={`playground device ${index + 1}`}
              label={index === 0 ? 'Your firmware' : 'Your firmware beside it'}
              entry={entry}
              onChange={(changed) => onChange({ ...setup, devices: devices.with(index, changed) })}
            />
          ),
      )}
    </>
  );
}
