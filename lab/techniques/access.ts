// What some attacks need beyond traces: the device itself, or a second one under a debugger. A file has neither.
import { UserError } from '../../common/errors.ts';
import type { Debugged, Script } from '../core/second-device.ts';
import type { Session, Target } from '../core/target.ts';

/** `access` is one of a target's ways to reach its device, such as `session` or `verifier`. */
export function requireDevice<Access>(access: Access | undefined): Access {
  if (access) return access;
  throw new UserError(
    'This attack makes calls of its own, so it needs a device. A file of traces cannot answer.',
  );
}

export const requireSession = (target: Target): Promise<Session> => requireDevice(target.session)();

/** The debugger of the second device. `attack` is the name for the message, where there is none. */
export function debuggerOf(
  { secondDevice }: Target,
  attack = 'This attack',
): (script: Script) => Promise<Debugged> {
  if (secondDevice?.debug) return secondDevice.debug;
  throw new UserError(`${attack} must run a second device like the one measured.`);
}
