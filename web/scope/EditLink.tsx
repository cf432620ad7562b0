import type { ReactNode } from 'react';
import { DEFAULT_SETUP, type DeviceEntry, type Setup } from '../../lab/core/setup.ts';
import { workshopAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';

interface Props {
  entry: DeviceEntry;
  /** Settings to take along. Without an attack or a test among them, the workshop chooses one. */
  settings?: Partial<Setup>;
  /** The file to open. Without it, the one with the function under attack. */
  path?: string;
  className?: string;
}

/** It leads to a new draft, and so overwrites none. */
export function EditLink({ entry, settings, path, className }: Props): ReactNode {
  const setup = { ...DEFAULT_SETUP, analysis: 'trace', ...settings, devices: [entry] };
  const { value: href } = attempt(() => workshopAddress(setup, path));
  return (
    href && (
      <a className={className} href={href}>
        Edit this code
      </a>
    )
  );
}
