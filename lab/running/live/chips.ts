// What the attack at the top of Home is run on.
import { DEFAULT_SETUP, type Setup } from '../../core/setup.ts';

export interface Chip {
  seed: number;
  isMasked: boolean;
}

/** Several times what the unprotected chip needs, so that the right guesses end far above the others. */
const TRACES = 1000;

export const deviceNameOf = ({ isMasked }: Chip): string => (isMasked ? 'aes/masked' : 'aes/plain');

/** The unprotected chip beside the masked one. */
export const bothChips = (seed: number): Setup => ({ ...DEFAULT_SETUP, seed, traces: TRACES });
