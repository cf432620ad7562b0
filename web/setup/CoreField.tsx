import type { ReactNode } from 'react';
import { ChoiceField } from '../ui/fields.tsx';
import { CORES } from './firmware/FirmwareFields.tsx';
import { isFirmware, type Setup } from '../../lab/core/setup.ts';
import { describeCores, ownCoresOf } from './wording.ts';

/** The core of our devices. Until another is chosen, it follows the device. */
export function CoreField({
  setup,
  onChange,
}: {
  setup: Setup;
  onChange: (setup: Setup) => void;
}): ReactNode {
  const [own, other] = ownCoresOf(setup);
  if (!own) return null;
  const usual = other ? '' : own;
  const both = { value: '' as const, label: describeCores({ ...setup, cpu: null }) };
  return (
    <ChoiceField
      isWide
      label={setup.devices.some(isFirmware) ? 'Our device’s core' : 'Core'}
      value={setup.cpu ?? usual}
      choices={other ? [both, ...CORES] : CORES}
      onChange={(cpu) => onChange({ ...setup, cpu: cpu === usual || cpu === '' ? null : cpu })}
    />
  );
}
