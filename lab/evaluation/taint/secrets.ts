// Which secrets an experiment has.
import { UserError } from '../../../common/errors.ts';
import { listOf } from '../../../common/format.ts';
import { hasArgument } from '../../../emulator/firmware/call.ts';
import { isRandomStub, parseStub } from '../../../emulator/firmware/stub-notation.ts';
import { type Secret, SECRET_TITLES, SECRETS } from '../../../emulator/taint/secrets.ts';
import { callsOf, type Experiment } from '../../core/experiment.ts';

export function secretsOf(experiment: Experiment): Secret[] {
  const { device } = experiment;
  const calls = callsOf(experiment);
  const stubs = device.own?.stubs ?? [];
  return SECRETS.filter((secret) => {
    if (secret === 'stub') return stubs.map(parseStub).some(isRandomStub);
    // A one-time program's key comes in through its port.
    return hasArgument(calls, secret) || (secret === 'key' && device.oneTime !== undefined);
  });
}

/** The experiment's secrets, or just the one that is named. It is a mistake if that leaves none. */
export function requireSecrets(experiment: Experiment, only?: Secret): Secret[] {
  const secrets = secretsOf(experiment).filter((secret) => secret === (only ?? secret));
  if (secrets.length > 0) return secrets;
  if (only) throw new UserError(`There is nothing to vary: no call has an argument ${only}:N.`);
  throw new UserError(
    'No secret is given, so there is nothing to test. Pass one as key:N, input:N, random:N or once:N. Other arguments, such as public:N and hex:BYTES, are no secrets.',
  );
}

/** `the input or the key`. */
export function listSecrets(secrets: Secret[], type: 'conjunction' | 'disjunction'): string {
  return listOf(
    secrets.map((secret) => SECRET_TITLES[secret]),
    type,
  );
}
