import { UserError } from '../../common/errors.ts';
import type { Debugged, Script } from '../core/second-device.ts';
import type { Target } from '../core/target.ts';

/** The debugger of the attacker's own device. `attack` is the name for the message, where there is none. */
export function debuggerOf(
  { secondDevice }: Target,
  attack = 'This attack',
): (script: Script) => Promise<Debugged> {
  if (secondDevice?.debug) return secondDevice.debug;
  throw new UserError(`${attack} must run a second device like the one measured.`);
}
