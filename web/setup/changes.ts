// Changes to a set-up that keep the rest of it making sense.
import { type Analysis, suits } from '../../lab/core/analysis.ts';
import type { Device } from '../../lab/core/device.ts';
import { type DeviceEntry, isOwn, type Setup } from '../../lab/core/setup.ts';
import { ANALYSES, analysisFor, findAnalysis, SCOPE } from '../../lab/running/analyses.ts';
import { deviceOf } from '../../lab/running/setups.ts';

const familyOf = ({ kind }: Device): string => (kind === 'aes-chain' || kind === 'otp-aes' ? 'aes' : kind);

/** Whether they take the same keys and inputs. */
const areAlike = (one: Device, other: Device): boolean => familyOf(one) === familyOf(other);

/** The user's firmware is offered beside anything. The bench says so if its calls have other sizes. */
export function canPair(one: Device, other: Device): boolean {
  return Boolean(one.own ?? other.own) || areAlike(one, other);
}

export function suitsAll(analysis: Analysis, { devices }: Setup): boolean {
  return devices.every((entry) => suits(analysis, deviceOf(entry)));
}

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
  devices.some((entry) => deviceOf(entry).captureCount !== undefined);

export function withAnalysis(setup: Setup, analysis: string): Setup {
  // No analysis knows the parts of the user's firmware, so what they said of it still holds.
  const { window = null, input = null } = setup.devices.every(isOwn) ? setup : {};
  const afresh = { options: {}, prediction: null, traces: null, window, input };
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
export function withDevice(setup: Setup, index: number, given: string | DeviceEntry): Setup {
  const chosen = typeof given === 'string' ? { name: given, switches: {} } : given;
  const [first = chosen] = setup.devices;
  const isAlike = (index === 0 ? areAlike : canPair)(deviceOf(first), deviceOf(chosen));
  const devices = isAlike ? setup.devices.toSpliced(index, 1, chosen) : [chosen];
  const changed = { ...setup, devices, window: null, ...(isAlike ? {} : { key: null, input: null }) };

  // What the firmware computes is not known, so it is first seen on the scope.
  if (index === 0 && chosen.firmware) return withAnalysis(changed, SCOPE.name);
  if (!suitsAll(findAnalysis(setup.analysis), changed)) {
    const usual = ANALYSES.find((each) => each.isUsual && suitsAll(each, changed)) ?? SCOPE;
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
