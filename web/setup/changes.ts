// Changes to a set-up that keep the rest of it making sense.
import { findDevice } from '../../lab/catalogue.ts';
import type { Analysis } from '../../lab/core/analysis.ts';
import type { Device } from '../../lab/core/device.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { ANALYSES, analysisFor, findAnalysis, SCOPE } from '../../lab/running/analyses.ts';

const familyOf = ({ kind }: Device): string => (kind === 'aes-chain' || kind === 'otp-aes' ? 'aes' : kind);

/** Whether they take the same keys and inputs. */
export const areAlike = (one: Device, other: Device): boolean => familyOf(one) === familyOf(other);

export function withFaults(setup: Setup, faults: string[]): Setup {
  const changed: Setup = { ...setup, faults };
  if (faults.length === 0) delete changed.faults;
  return changed;
}

/** A call on a curve has millions of samples. With AES's settings, these would take an hour or all memory. */
const ON_CURVES: Partial<Record<string, Partial<Setup>>> = {
  tvla: { traces: 200 },
  snr: { traces: 1000, window: '0:50000' },
};

const isOnCurve = ({ devices }: Setup): boolean =>
  devices.some(({ name }) => findDevice(name).captureCount !== undefined);

export function withAnalysis(setup: Setup, analysis: string): Setup {
  const afresh = { options: {}, prediction: null, traces: null, window: null, input: null };
  const prepare = findAnalysis(analysis).active ? undefined : setup.prepare;
  return {
    ...withFaults(setup, []),
    analysis,
    prepare,
    ...afresh,
    ...(isOnCurve(setup) && ON_CURVES[analysis]),
  };
}

/** Side by side, devices share a key, so they must be of one kind. */
export function withDevice(setup: Setup, index: number, name: string): Setup {
  const chosen = { name, switches: {} };
  const isAlike = setup.devices.every((other) => areAlike(findDevice(other.name), findDevice(name)));
  const devices = isAlike ? setup.devices.toSpliced(index, 1, chosen) : [chosen];
  const changed = { ...setup, devices, window: null, ...(isAlike ? {} : { key: null, input: null }) };

  const fitsAll = (analysis: Analysis): boolean =>
    devices.every((device) => analysis.fits(findDevice(device.name)));
  if (!fitsAll(findAnalysis(setup.analysis))) {
    const fitting = ANALYSES.filter(fitsAll);
    const usual = fitting.find(({ isUsual }) => isUsual) ?? SCOPE;
    return withAnalysis(changed, usual.name);
  }
  if (isAlike)
    return { ...changed, window: (isOnCurve(changed) && ON_CURVES[setup.analysis]?.window) || null };
  return isOnCurve(setup) || isOnCurve(changed)
    ? withAnalysis(changed, setup.analysis)
    : withFaults(changed, []);
}

/** One try of a sweep on the scope, with a glitcher that strikes just where that try's did. */
export function withTry(setup: Setup, side: number, faults: string[]): Setup {
  const { window, input, devices } = setup;
  return {
    ...withAnalysis(setup, 'trace'),
    window,
    input,
    faults,
    devices: devices.slice(side, side + 1),
    faultJitter: undefined,
    faultSuccess: undefined,
  };
}

/** An option can take others with it, as an attack does its own. */
export function withOption(setup: Setup, name: string, value: string): Setup {
  const options = withChoice(setup.options, name, value);
  const offered = analysisFor({ ...setup, options }).options;
  return {
    ...setup,
    options: Object.fromEntries(Object.entries(options).filter(([each]) => each in offered)),
  };
}

/** Sets a choice; or, with no value, leaves it to its default. */
export function withChoice(
  choices: Record<string, string>,
  name: string,
  value: string,
): Record<string, string> {
  const others = Object.entries(choices).filter(([other]) => other !== name);
  return Object.fromEntries(value === '' ? others : [...others, [name, value]]);
}
