import type { Role } from '../../emulator/firmware/call.ts';
import type { Cpu } from '../../emulator/machine.ts';
import type { Garbling } from '../systems/otp/garbling.ts';
import { findNamed } from '../../common/named.ts';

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

/** The sender of a one-time program, given her key and a call's random numbers. */
export type Garbler = (drawn: Record<'key' | 'random' | 'once', Uint8Array>) => Garbling;

/** Each file in devices/ exports a list of these. */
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
  /** Its folder in wasm/crypto, and which of that folder's builds, if it has several. */
  system: string;
  build?: (switches: Record<string, string>) => string;
  cpu: Cpu;
  /** The values that each switch takes. The first is its default. */
  switches: Record<string, string[]>;
  /** The switches that also take any whole number in a range. */
  ranges?: Record<string, { least: number; most: number }>;
  /** As for `--call`: the last is measured. It is told the length of a message that the user gave. */
  calls: (switches: Record<string, string>, messageLength?: number) => string[];
  /** The function that holds each part. */
  windows: (switches: Record<string, string>) => Record<Part, string>;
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
    open: (switches: Record<string, string>) => Promise<Garbler>;
  };
  /** The device that checks its outputs, under the same key. */
  verifier?: (switches: Record<string, string>) => { device: string; switches: Record<string, string> };
  /** The output that a fault is after, if there is one. `deed` completes "3 tries …". */
  breach?: { deed: string; isIn: (output: Uint8Array) => boolean };
  publicKey?: (key: Uint8Array) => Promise<Uint8Array>;
  intercept?: (key: Uint8Array, nonce: Uint8Array) => Promise<Intercept>;
}

const descriptors = import.meta.glob<Device[]>('../systems/*/devices.ts', {
  eager: true,
  import: 'devices',
});

export const DEVICES = Object.values(descriptors).flat();

export function findDevice(name: string): Device {
  return findNamed(DEVICES, name, 'device');
}
