// From a set-up, and the user's builds that are at hand, to its devices and its experiments.
import { UserError } from '../../common/errors.ts';
import { toHex } from '../../common/hex.ts';
import { coreOf } from '../../emulator/firmware/core.ts';
import { findDevice } from '../catalogue.ts';
import { isAttack } from '../core/analysis.ts';
import type { Build } from '../core/build.ts';
import { type Code, isSourcePath } from '../core/code.ts';
import { type Device, editedDevice } from '../core/device.ts';
import { defineExperiment, drawnSize, type Experiment } from '../core/experiment.ts';
import { firmwareDevice } from '../core/firmware.ts';
import { type DeviceEntry, isOwn, type Setup } from '../core/setup.ts';
import { trueKey } from '../victim/draws.ts';
import { findAnalysis, needsOf } from './analyses.ts';

const NO_FILE = new Uint8Array();

/** By their file, and then by their entry as JSON. */
const firmwareDevices = new WeakMap<Uint8Array, Map<string, Device>>();

/** A call that is still being filled in has no name yet. */
const functionOf = (call = ''): string => call.replace(/\(.*/s, '').trim();

export function buildFor({ firmware }: DeviceEntry, builds: Build[]): Build | undefined {
  return builds.find(({ hash }) => hash === firmware?.hash);
}

/** It has no image until `withImage` has compiled it. */
function codeDevice(name: string, code: Code): Device {
  if (!isSourcePath(name)) return editedDevice(findDevice(name), code);
  const calls = code.calls?.filter(functionOf) ?? [];
  const title = `${functionOf(calls.at(-1))} in ${name}`;
  return { ...firmwareDevice({ name, file: NO_FILE, calls }), title, code };
}

/** Equal firmware gives the same object. Firmware whose build is not at hand can be described, but not run. */
export function deviceOf(entry: DeviceEntry, builds: Build[] = []): Device {
  const { name, firmware, code } = entry;
  if (!firmware) return code ? codeDevice(name, code) : findDevice(name);
  const file = buildFor(entry, builds)?.file ?? NO_FILE;
  const { calls, base, symbols, memory, stubs } = firmware;
  const key = JSON.stringify([name, calls, base, symbols, memory, stubs]);
  const known = firmwareDevices.get(file) ?? new Map<string, Device>();
  const device = known.get(key) ?? {
    ...firmwareDevice({ name, file, calls: calls.filter(functionOf), base, symbols, memory, stubs }),
    title: `${functionOf(calls.at(-1))} in ${name}`,
  };
  firmwareDevices.set(file, known.set(key, device));
  return device;
}

/** What the user has yet to give before this entry can run, as a sentence. */
export function lackOf(entry: DeviceEntry, builds: Build[]): string | undefined {
  const { name, firmware } = entry;
  if (!firmware) return undefined;
  if (firmware.hash === null) return 'Choose your firmware’s file, or drop it on the page.';
  if (!buildFor(entry, builds))
    return `This set-up needs the file ${name}, whose SHA-256 is ${firmware.hash}. A link never holds firmware, so give that file yourself.`;
  if (functionOf(firmware.calls.at(-1))) return undefined;
  return 'Choose the function to measure, and say what its arguments are. If another must run first, say to set the key, add a call before it.';
}

/** Side by side, devices share their key and their inputs, so this must be the same for both. */
export function sizesOf(entry: DeviceEntry): string {
  const experiment = defineExperiment({ device: deviceOf(entry), switches: entry.switches });
  return `${drawnSize(experiment, 'key')} bytes of key and ${drawnSize(experiment, 'input')} of input`;
}

function checkSizes([first, second]: DeviceEntry[]): void {
  if (!first || !second || ![first, second].some(isOwn) || sizesOf(first) === sizesOf(second)) return;
  throw new UserError(
    `Side by side, devices share one key and their inputs. But ${deviceOf(first).title} takes ${sizesOf(first)}, and ${deviceOf(second).title} takes ${sizesOf(second)}. Change the arguments, or put nothing beside it.`,
  );
}

/** The one of ours that stands beside the firmware; or, if no secret is typed, the one that the attack takes it for. */
function counterpartOf(setup: Setup, entry: DeviceEntry): DeviceEntry | undefined {
  const analysis = findAnalysis(setup.analysis);
  const assumed: DeviceEntry[] =
    isAttack(analysis) && setup.key === null && setup.input === null
      ? [{ name: analysis.breaks.device, switches: {} }]
      : [];
  return [...setup.devices, ...assumed].find((other) => !isOwn(other) && sizesOf(other) === sizesOf(entry));
}

/** Where its counterpart has a form of key of its own, such as a PIN's digits, firmware gets that key. */
export function secretsOf(setup: Setup, entry: DeviceEntry): Pick<Setup, 'key' | 'input'> {
  const { key, input, seed } = setup;
  const ours = isOwn(entry) ? counterpartOf(setup, entry) : undefined;
  const device = ours && deviceOf(ours);
  if (!ours || !device || !(device.alphabet ?? device.shapeKey)) return { key, input };
  const counterpart = defineExperiment({ device, switches: ours.switches, key, input, seed });
  return { key: toHex(trueKey(counterpart)), input: counterpart.input };
}

/** A set-up's experiments: one for each of its devices. */
export function experimentsOf(setup: Setup, builds: Build[] = []): Experiment[] {
  const { part, inputs, traces } = needsOf(setup);
  const lack = setup.devices.map((entry) => lackOf(entry, builds)).find(Boolean);
  if (lack) throw new UserError(lack);
  checkSizes(setup.devices);
  const { model, noise, jitter, window, seed, faults, faultJitter, faultSuccess } = setup;
  const settings = {
    inputs,
    model,
    noise,
    jitter: jitter ?? undefined,
    window: window ?? undefined,
    seed,
    traces: setup.traces ?? traces,
    faults,
    faultJitter,
    faultSuccess,
  };
  return setup.devices.map((entry) => {
    const { switches, firmware } = entry;
    const device = deviceOf(entry, builds);
    const cpu =
      firmware && device.own ? (firmware.cpu ?? coreOf(device.own.file).cpu) : (setup.cpu ?? undefined);
    return defineExperiment({ ...settings, ...secretsOf(setup, entry), device, switches, cpu }, part);
  });
}
