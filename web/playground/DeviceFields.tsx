import type { ReactNode } from 'react';
import { DEVICES } from '../../lab/catalogue.ts';
import { describeSwitches } from '../../lab/core/device.ts';
import { type DeviceEntry, deviceEntrySchema, isFirmware } from '../../lab/core/setup.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { EditLink } from '../scope/EditLink.tsx';
import { canPair, withDevice } from '../setup/changes.ts';
import { NO_FIRMWARE } from '../setup/firmware/entry.ts';
import { FirmwareFields } from '../setup/firmware/FirmwareFields.tsx';
import { Fold } from '../setup/Fold.tsx';
import type { Props } from '../setup/Settings.tsx';
import { SwitchFields } from '../setup/SwitchFields.tsx';
import { ChoiceField, choicesOf } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';

const NOTHING = { value: '', label: 'nothing' };
const OWN = { value: 'own', label: 'Your firmware…' };

interface ProtectionsProps {
  place: string;
  entry: DeviceEntry;
  onChange: (entry: DeviceEntry) => void;
}

/** A device's one switch stays in sight, and several are folded away. */
function Protections({ place, entry, onChange }: ProtectionsProps): ReactNode {
  const device = deviceOf(entry);
  const fields = <SwitchFields entry={entry} onChange={onChange} />;
  if (Object.keys(device.switches).length <= 1) return fields;
  const values = describeSwitches(device, entry.switches).join(', ') || 'none changed';
  return (
    <Fold isWide place={place} title="Its protections" values={values}>
      {fields}
    </Fold>
  );
}

function DeviceField({ setup, onChange, index }: Props & { index: number }): ReactNode {
  const [lastFirmware, setLastFirmware] = useTyped<DeviceEntry>(
    'playground firmware',
    deviceEntrySchema,
    NO_FIRMWARE,
  );
  const chosen = setup.devices[index];
  const first = deviceOf(setup.devices[0] as DeviceEntry);
  const offered = choicesOf(DEVICES.filter((device) => index === 0 || canPair(device, first)));
  const written = chosen?.code && { value: 'code', label: deviceOf(chosen).title };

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
        value={chosen?.firmware ? OWN.value : (written?.value ?? chosen?.name ?? NOTHING.value)}
        choices={[...(index === 0 ? [] : [NOTHING]), ...(written ? [written] : []), OWN, ...offered]}
        onChange={choose}
      />
      {chosen && (
        <Protections
          place={`playground device ${index + 1}`}
          entry={chosen}
          onChange={(changed) => onChange({ ...setup, devices: setup.devices.with(index, changed) })}
        />
      )}
      {chosen && !chosen.firmware && <EditLink className="wide muted" entry={chosen} settings={setup} />}
    </>
  );
}

export function DeviceFields({ setup, onChange }: Props): ReactNode {
  const { devices } = setup;
  return (
    <>
      <fieldset>
        <legend>What is under attack</legend>
        <DeviceField setup={setup} onChange={onChange} index={0} />
        <DeviceField setup={setup} onChange={onChange} index={1} />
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
