// Why a fault gave a wrong output and no alarm. This is the evaluator's view: it knows what was struck, and when.
import { parseFault } from '../../../emulator/faults/fault.ts';
import type { Try } from '../sweep/sweep.ts';

/** The checks on a device's values. */
interface Verification {
  /** The functions that first look at the input, and last at the result. */
  first: string;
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

/** The instructions at which the clean call comes to the first check and the last. */
export type Landmarks = Record<'first' | 'last', number>;

export const MISSES = {
  setting: {
    title: 'A switch was struck',
    why: 'The switches are kept in RAM, so that one firmware serves every variant. One changed in mid-call, so a blinding was left in place or a check left out. A product would compile its choices in.',
  },
  blank: {
    title: 'The call ended early',
    why: 'A damaged return address or stack pointer left the call before its checks. The output is still all zeros, which tells nothing of the key.',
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
    why: 'The result was damaged once the last check had begun to read it. It differs from the right one only where it was struck, which tells nothing of the key.',
  },
  input: {
    title: 'Another input',
    why: 'The input was damaged before it was checked, and was still valid. The device then answered a question that anyone could have asked.',
  },
  multiple: {
    title: 'Another multiple of the point',
    why: 'The output is a valid point, though the scalar in memory was not struck: a bit was misread, a step was repeated or left out, or a point was negated or exchanged. Verification asks only whether points are valid, and the counter hears only of bits.',
  },
  unexplained: {
    title: 'Unexplained',
    why: 'It fits none of the known kinds. Open it in the debugger, and compare it with the clean run.',
  },
};

export type MissKind = keyof typeof MISSES;

export function explainMiss(
  { faults: [text = ''], struck, output }: Try,
  anatomy: Anatomy,
  switches: Record<string, string>,
  { first, last }: Landmarks,
): MissKind {
  if (!struck || !output) return 'unexplained';
  const fault = parseFault(text);
  const symbol = ('place' in fault && fault.place.in === 'memory' && fault.place.symbol) || '';
  if (anatomy.settings.includes(symbol)) return 'setting';
  const verification = anatomy.verification(switches);
  if (!verification) return anatomy.scalars.includes(symbol) ? 'scalar' : 'unchecked';
  if (!output.some(Boolean)) return 'blank';
  if (struck.instruction >= last) return 'late';
  if (!verification.isValid(output)) return 'unexplained';
  if (anatomy.scalars.includes(symbol)) return 'scalar';
  return struck.instruction < first ? 'input' : 'multiple';
}
