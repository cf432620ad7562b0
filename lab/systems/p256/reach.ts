// The option that says how much of the key an attack reads.
import { choice } from '../../core/options.ts';

/** An attack that is slow for each bit stops after so many, unless told. */
export const FIRST_BITS = 32;

export const REACH = choice([FIRST_BITS, 'all'], 'how many of the key’s bits to read', {
  label: 'Key bits to read',
});
