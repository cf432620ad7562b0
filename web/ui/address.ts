import { encodeSetup } from '../../lab/core/link.ts';
import type { Setup } from '../../lab/core/setup.ts';

/** Throws if the set-up is too large for a link. */
export const playgroundAddress = (setup: Setup): string => `#/playground/${encodeSetup(setup)}`;
