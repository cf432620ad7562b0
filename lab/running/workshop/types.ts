// What a trial of the user's C finds. The page draws these, and so can do without the code that makes them.
import type { Diagnostic } from '../../../compiler/diagnostics.ts';
import type { Sink } from '../../../emulator/taint/findings.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { DeviceEntry, Setup } from '../../core/setup.ts';
import type { Values } from '../../evaluation/taint/values.ts';
import type { DeviceSide } from '../playback/comparison.ts';

/** One call in the test of results. */
export interface Case {
  /** It completes "For …", such as `the right input`. */
  description: string;
  values: Values;
  /** If the reference refuses it, with its alarm or an output of zeros, so must the code. If not, any answer will do. */
  isInvalid?: boolean;
  /** A wrong input that a check has to work hard to refuse. */
  isNearMiss?: boolean;
  /** It follows the case before it with no reset, and so must have the same key. */
  followsLast?: boolean;
}

export interface TrialOptions {
  /** Whose results are right, if not the original's. */
  reference?: DeviceEntry;
  /** More inputs that matter. `draw` gives fresh values each time. */
  cases?: (draw: () => Values) => Case[];
  /** What an output stands for, where many are right, as of shares. Outputs are compared after it. */
  meaningOf?: (output: Uint8Array) => Uint8Array;
  /** Of the test's keys and inputs. Without one, nobody can foresee them. */
  seed?: number;
  /** Frames get the curves that views draw. */
  isWatched?: boolean;
}

/** What a check has against one line. */
export interface LineFinding {
  file: string;
  line: number;
  kind: Sink | 'wrong' | 'crash' | 'power' | 'fault' | 'declassified';
  /** A sentence. */
  message: string;
  /** The instructions that it is about. */
  addresses: number[];
}

export interface Failure {
  /** Code is `unusable` if it lacks something that the device's calls need. */
  kind: 'wrong' | 'crash' | 'hang' | 'alarm' | 'unusable';
  /** The call that failed, and both answers, as a user would type them. A part that does not apply is missing. */
  key?: string;
  input?: string;
  random?: string;
  expected?: string;
  got?: string;
  finding?: LineFinding;
}

export interface Results {
  isRight: boolean;
  calls: number;
  explanation: string;
  failure?: Failure;
}

/** The modelled cycles of a whole call: the most over the test's valid inputs. */
export interface Price {
  cycles: number;
  original?: number;
  /** The native compiler made the original, so even the same C would differ a little. */
  isOriginalNative?: boolean;
}

export interface Outcome {
  /** It is `untested` if the check could not run or reached no secret, and `measured` if it gives no verdict. */
  status: 'running' | 'broken' | 'holds' | 'untested' | 'measured';
  explanation: string;
  side: DeviceSide;
  /** An attack has not got all of the secret, but more than chance would give: these parts, if it names any. */
  gainedParts?: number[];
  /** The status comes from a closer look, and is not what the side's frames show. */
  isOverruled?: boolean;
}

export interface Check {
  title: string;
  setup: Setup;
  original?: Outcome;
  edited?: Outcome;
}

export interface Verdict {
  passes: boolean;
  reason: 'passes' | 'compile' | 'results' | 'cycles' | 'broken' | 'untested';
  message: string;
}

export interface Trial {
  stage: 'fetching' | 'compiling' | 'testing' | 'checking' | 'done';
  /** Of that stage, from 0 to 1. */
  progress: number;
  diagnostics: Diagnostic[];
  /** Once it has compiled: the image, and the code's experiment with that image. */
  elf?: Uint8Array;
  experiment?: Experiment;
  results?: Results;
  price?: Price;
  checks: Check[];
  /** The strongest first. */
  findings: LineFinding[];
  /** Only from `judgeDefence`. */
  verdict?: Verdict;
}

export interface Rules extends TrialOptions {
  /** The budget for a whole call, in modelled cycles. */
  mostCycles: number;
  /** More checks that must break the original and fail on the code, each as changes to the set-up. */
  also?: Partial<Setup>[];
  /** Checks that must fail on the code, and need not break the original: mending one leak may open no other. */
  still?: Partial<Setup>[];
  /** The window is not the user's code, so no work can be moved out of it, and the whole call is not checked again. */
  trustsWindow?: boolean;
}

export interface ListedInstruction {
  address: number;
  text: string;
  file: string | null;
  line: number | null;
}

export interface ListedFunction {
  name: string;
  instructions: ListedInstruction[];
}
