import type { Role } from '../../emulator/firmware/call.ts';
import type { Board } from '../../emulator/firmware/image.ts';
import type { Cpu, Machine } from '../../emulator/machine.ts';
import type { Code } from './code.ts';
import type { Wording } from './options.ts';

/** The stretches of a call that attacks and tests ask for, where no window is given. */
export type Part =
  /** Where the key first meets the input. */
  | 'start'
  /** Where the key last meets what becomes the output. */
  | 'end'
  /** All that a protection covers, and no handling of the bare input or output. */
  | 'core';

/** A message that the device's owner sent under its key, as an eavesdropper has it. */
export interface Intercept {
  nonce: Uint8Array;
  ciphertext: Uint8Array;
}

export type Refresher = (kept: Uint8Array[], random: Uint8Array) => Uint8Array[];

/** What the receiver of a one-time program holds. The system that makes it knows the types. */
export interface HeldToken {
  /** All that is in the clear. */
  read: () => unknown;
  /** Asks one of its one-time memories for a label. With `cut`, the power fails in mid-query. */
  query: (index: number, bit: number, cut?: boolean) => unknown;
}

/** The sender of a one-time program. From her key and a call's random numbers, she makes a token. */
export type TokenSender = (drawn: Record<'key' | 'random' | 'once', Uint8Array>) => {
  plugInto: (machine: Machine) => void;
  /** To an attacker, with memories that may have a flaw. */
  handOver: (flaw?: string) => HeldToken;
};

/** The user's file, with the calls into it and its board. Without a `cpu`, it is for the M4. */
export interface OwnFirmware extends Board {
  name?: string;
  file: Uint8Array;
  calls: string[];
  cpu?: Cpu;
}

/** An image, the calls into it, and what it computes. Each system's devices.ts exports a list of these. */
export interface Device {
  name: string;
  title: string;
  summary: string;
  /** What it does against attacks, if anything. */
  protection: string | null;
  /** What it computes, such as `aes` or `p256`. Each attack says which kinds it fits. */
  kind: string;
  /** The characters that its key and its random inputs are made of, if not all bytes. */
  alphabet?: string;
  /** Make a key or an input that it takes, out of as many random bytes. */
  shapeKey?: (bytes: Uint8Array) => Uint8Array;
  shapeInput?: (bytes: Uint8Array) => Uint8Array;
  /** As `shapeInput`, where it takes the other party's code to make an input. */
  openSender?: () => Promise<(bytes: Uint8Array) => Uint8Array>;
  /** Its input is a message, of any number of bytes up to this. */
  longestMessage?: number;
  /** Throws a UserError for a key that it cannot hold. */
  checkKey?: (key: Uint8Array) => void;
  /** The same for an input. */
  checkInput?: (input: Uint8Array) => void;
  /** Its image is one of these two: a build of a folder in wasm/crypto, or the user's firmware. */
  build?: (switches: Record<string, string>) => string;
  own?: OwnFirmware;
  /** The user's C. Compiled, it is the file of `own`; or else it is `image`, which takes the place of the build. */
  code?: Code;
  image?: Uint8Array;
  /** Which of its system's implementations it runs, as the C names it, where an attack must know. */
  variant?: string;
  cpu: Cpu;
  /** The values that each switch takes. The first is its default. */
  switches: Record<string, string[]>;
  /** How its title names a changed switch: by NAME=VALUE; or by NAME alone, with # for the value. */
  switchWords?: Partial<Record<string, string>>;
  /** What a form calls each switch, and its values. */
  switchFields?: Record<string, Wording>;
  /** The switches that also take any whole number in a range. */
  ranges?: Record<string, { least: number; most: number }>;
  /** As for `--call`: the last is measured. It is told the length of a message that the user gave. */
  calls: (switches: Record<string, string>, messageLength?: number) => string[];
  /** The function that holds each part. */
  windows?: (switches: Record<string, string>) => Record<Part, string>;
  /** How many traces `capture` takes unless told, where each is too long for the usual 1,000. */
  captureCount?: number;
  /** Of a long call: a function whose first call makes a window for a quick test. */
  shortWindow?: string;
  /** Of a long call: the functions that begin its stages, which a leakage test reports one by one. */
  stages?: string[];
  /** The variables that last from one call of a session to the next, and through a power cut. */
  keeps?: (switches: Record<string, string>) => string[];
  /** If those change with every call: the device's own code for that change, from the call's random numbers. */
  openRefresher?: (switches: Record<string, string>) => Promise<Refresher>;
  /** Of a one-time program. Each call gets a token from this sender, who draws so many bytes that the firmware never sees. */
  oneTime?: {
    draws: Partial<Record<Role, number>>;
    openSender: (switches: Record<string, string>) => Promise<TokenSender>;
  };
  /** The device that checks its outputs, under the same key. */
  verifier?: (switches: Record<string, string>) => { device: Device; switches: Record<string, string> };
  /** The output that a fault is after, if there is one. `deed` completes "3 tries …". */
  breach?: { deed: string; isIn: (output: Uint8Array) => boolean };
  /** Of a check: the input that it accepts under this key. */
  rightInput?: (key: Uint8Array, switches: Record<string, string>) => Uint8Array | Promise<Uint8Array>;
  /** Inputs that a careful device refuses, by what each is. They may be made from a valid one. */
  invalidInputs?: (valid: Uint8Array) => Record<string, Uint8Array>;
  publicKey?: (key: Uint8Array) => Promise<Uint8Array>;
  intercept?: (key: Uint8Array, nonce: Uint8Array) => Promise<Intercept>;
}

/** What can be sent to a worker in place of a device: the name of one of ours, with any edits, or the user's firmware. */
export type DeviceReference = string | OwnFirmware | { name: string; code: Code; image?: Uint8Array };

export function referenceTo({ name, own, code, image }: Device): DeviceReference {
  return own ?? (code ? { name, code, image } : name);
}

/** One of ours with the user's edits. What those have left of its protection, only an attack can tell. */
export function editedDevice(device: Device, code: Code, image?: Uint8Array): Device {
  const { calls } = code;
  const edited = { ...device, title: `${device.title}, edited`, protection: null, code, image };
  return calls ? { ...edited, calls: () => calls } : edited;
}

export const isDevice = (value: object): value is Device => 'protection' in value && 'calls' in value;

/** The switches that are not as usual. One that has no words goes by its name and value. */
export function describeSwitches(device: Device, switches: Record<string, string>): string[] {
  const { switchWords = {} } = device;
  return Object.entries(switches)
    .filter(([name, value]) => value !== device.switches[name]?.[0])
    .map(([name, value]) =>
      (switchWords[`${name}=${value}`] ?? switchWords[name] ?? `${name} #`).replace('#', value),
    );
}

export function titleOf(device: Device, switches: Record<string, string>): string {
  return [device.title, ...describeSwitches(device, switches)].join(', ');
}

/** For an analysis's `fits`. */
export function ofKind(...kinds: string[]): (device: Device) => boolean {
  return ({ kind }) => kinds.includes(kind);
}
