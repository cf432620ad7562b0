// Why a fault gave a wrong output and no alarm. This is the evaluator's view: it knows what was struck, and when.
import { parseFault } from '../../../emulator/faults/fault.ts';
import type { Try } from '../sweep/sweep.ts';

/** The checks on a device's values. */
interface Verification {
  /** The function that checks the result. */
  last: string;
  /** Whether some key could have given this output. */
  isValid: (output: Uint8Array) => boolean;
}

/** What a family of devices looks like from within. */
export interface Anatomy {
  /** The variables that hold the scalar, and those that hold the switches. */
  scalars: string[];
  settings: string[];
  verification: (switches: Record<string, string>) => Verification | null;
}

/** The call without a fault: its output, and the instruction at which it begins to check that. */
interface CleanCall {
  output: Uint8Array;
  lastCheck: number;
}

export const MISSES = {
  setting: {
    title: 'A switch was struck',
    why: 'The switches are kept in RAM, so that one firmware serves every variant. One changed in mid-call, so a blinding was left in place or a check left out. A product would compile its choices in.',
  },
  blank: {
    title: 'No output was written',
    why: 'A damaged return address left the call early, or a damaged pointer sent the result elsewhere. The output is still all zeros, which tells nothing of the key.',
  },
  scalar: {
    title: 'The scalar was struck',
    why: 'The device computed faultlessly with another scalar. Every point on the way was valid, so verification has nothing to see. This is what scalar-flip uses, and what the iteration counter is for.',
  },
  unchecked: {
    title: 'Nothing checks the values',
    why: 'This variant does not verify what it computes, so a damaged value is carried through to the output.',
  },
  late: {
    title: 'After the last check',
    why: 'The result was damaged once the last check had begun to read it. It is wrong in one word at most, apart from bytes that were never written, which tells nothing of the key.',
  },

  multiple: {
    title: 'Another multiple of the point',
    why: 'The output is a valid point, though the fault was not on the scalar’s variable: the key was copied wrongly, a bit was misread, a step was repeated or left out, or a point was negated or exchanged. Verification asks only whether points are valid, and the counter hears only of bits.',
  },
  unexplained: {
    title: 'Unexplained',
    why: 'It fits none of the known kinds. Open it in the debugger, and compare it with the clean run.',
  },
};

export type MissKind = keyof typeof MISSES;

/** Whether the output shows nothing but the right one's bytes and zeros, outside of one word. */
function isNearlyRight(output: Uint8Array, right: Uint8Array): boolean {
  const wrong = [...output.keys()].filter((at) => output[at] !== right[at] && output[at] !== 0);
  return new Set(wrong.map((at) => at >> 2)).size <= 1;
}

export function explainMiss(
  { faults: [text = ''], struck, output }: Try,
  anatomy: Anatomy,
  switches: Record<string, string>,
  clean: CleanCall,
): MissKind {
  if (!struck || !output) return 'unexplained';
  const fault = parseFault(text);
  const symbol = ('place' in fault && fault.place.in === 'memory' && fault.place.symbol) || '';
  if (anatomy.settings.includes(symbol)) return 'setting';
  const verification = anatomy.verification(switches);
  if (!verification) return anatomy.scalars.includes(symbol) ? 'scalar' : 'unchecked';
  if (!output.some(Boolean)) return 'blank';
  // A late fault on a pointer could copy out other memory, and so tell of the key after all.
  if (struck.instruction >= clean.lastCheck)
    return isNearlyRight(output, clean.output) ? 'late' : 'unexplained';
  if (!verification.isValid(output)) return 'unexplained';
  return anatomy.scalars.includes(symbol) ? 'scalar' : 'multiple';
}
