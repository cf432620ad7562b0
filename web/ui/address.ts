import { encodeSetup } from '../../lab/core/link.ts';
import type { Setup } from '../../lab/core/setup.ts';

/** Throws if the set-up is too large for a link. */
export const playgroundAddress = (setup: Setup): string => `#/playground/${encodeSetup(setup)}`;

/** The same for the workshop, which opens the file at `path` if there is one. */
export const workshopAddress = (setup: Setup, path?: string): string =>
  `#/workshop/${encodeSetup(setup)}${path ? `/${path}` : ''}`;
