// Whatever the lab can run on a device or on traces: an attack, or one of the evaluator's tests. These descriptors
// are all loaded at once. The code of each is in the run.ts beside it, and is loaded when it is first used.
import type { Device, Part } from './device.ts';
import type { Experiment } from './experiment.ts';
import type { Chosen, Options } from './options.ts';
import type { AnalysisRequest } from './setup.ts';

export interface Analysis<Own extends Options = Options> {
  name: string;
  title: string;
  summary: string;
  /** The words after `leaklab` that run it, if they are not its name. */
  command?: string[];
  /** Whether it makes sense on one of our devices. It may still fail there. */
  fits: (device: Device) => boolean;
  /** It needs to know nothing of the code, and so also fits the user's firmware, and traces from any device. */
  fitsAnyCode?: boolean;
  /** A newcomer to a device that it fits should see it first. */
  isUsual?: boolean;
  /** It makes calls of its own, and so needs a device rather than a set of traces. */
  active?: boolean;
  takesPrediction?: boolean;
  /** It measures in its own way, so a trace of the window would only mislead. */
  takesNoTraces?: boolean;
  /** It has a use for a fixed input. */
  takesInput?: boolean;
  /** The window, and the most traces, that it takes from a device unless told. No part is the whole call. */
  part?: Part;
  traces?: number;
  /** The inputs of the device's calls, if not random ones. */
  inputs?(options: Chosen<Own>, isInputGiven: boolean): Experiment['inputs'];
  options: Own;
  /** What differs for this request, as where one option brings others with it. */
  adapt?: (request: AnalysisRequest) => Partial<Analysis>;
}

/** Each attack.ts exports one of these. */
export interface Attack<Own extends Options = Options> extends Analysis<Own> {
  traces: number;
  /** A device, as it is set, on which it succeeds with its own defaults. The tests hold it to that. */
  breaks: { device: string; switches?: Record<string, string> };
  /** What it takes a file that names no device for, if not the first that it fits. */
  expects?: string;
  /** Of a whole call of the user's firmware, it takes at most so many samples, from the end that `part` names. */
  mostSamples?: number;
}

export const isAttack = (analysis: Analysis): analysis is Attack => 'breaks' in analysis;

/** These two only give a descriptor its type, and keep those of its options. */
export const defineAnalysis = <Own extends Options>(analysis: Analysis<Own>): Analysis<Own> => analysis;
export const defineAttack = <Own extends Options>(attack: Attack<Own>): Attack<Own> => attack;

export function suits(analysis: Analysis, device: Device): boolean {
  return device.own ? analysis.fitsAnyCode === true : analysis.fits(device);
}

/** For an analysis that makes one call, with the user's input if there is one. */
export const fixedIfGiven = (_: unknown, isInputGiven: boolean): Experiment['inputs'] =>
  isInputGiven ? 'fixed' : 'random';
