// The attacker's own device. It is like the victim, on the same core and under the same probe, but has no secret.
import type { Device } from './device.ts';

/** How the second device differs from the victim. */
export interface Changes {
  /** Without these, its own seed picks them. */
  key?: Uint8Array;
  input?: Uint8Array;
  /** Another device altogether, whose switches are not the victim's. */
  device?: Device;
  switches?: Record<string, string>;
  window?: string;
}

/** One call under a debugger, with an exact trigger and no faults. */
export interface Script extends Changes {
  /** Where to stop, and the most stops at each. */
  functions: string[] | RegExp;
  most?: number;
  /** Runs no further than the window, and stops only in it. */
  isWithinWindow?: boolean;
  /** At each stop, reads so many bytes from where these registers point. */
  peek?: { registers: number[]; size: number };
  takesTrace?: boolean;
}

/** A stop where a function begins. */
export interface Arrival {
  instruction: number;
  cycle: number;
  /** r0 to r3, which hold the function's first arguments. */
  registers: number[];
  peeked: Uint8Array[];
}

/** How long a call is. Its cycles are modelled. */
export interface Length {
  instructions: number;
  cycles: number;
}

export interface Debugged {
  arrivals: Record<string, Arrival[]>;
  /** The cycle of a trace's first sample. */
  origin: number;
  /** Unless the script kept within the window. */
  whole?: Length;
  /** The window's trace, if the script took it, with so many units to a leaked bit. */
  samples: Int16Array;
  scale: number;
}

/** The samples of a trace at which the function begins. They may lie outside the trace. */
export function stopsOf({ arrivals, origin }: Debugged, name: string): number[] {
  return arrivals[name]?.map(({ cycle }) => cycle - origin) ?? [];
}
