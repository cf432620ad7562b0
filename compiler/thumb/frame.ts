// A function's stack frame, and the instructions that open and close it.
import { roundUp } from '../ir/types.ts';
import type { Routine, Slot } from '../steps/steps.ts';
import { stepsOf } from '../steps/usage.ts';
import { LR, RETURN, stack } from './encodings.ts';
import { MOST_STACK_STEP, type Writer } from './writer.ts';

export class Frame {
  private readonly saved: number[];
  /** Without the saved registers. */
  private readonly size: number;
  private readonly starts: Record<Slot['area'], number>;
  /** The register through which the M0 moves its stack pointer a long way. */
  private readonly spare?: number;

  constructor(routine: Routine, savesLink: boolean) {
    const { outgoing, spills, locals } = routine.frame;
    const localsStart = roundUp(outgoing + spills, 8);
    const used = locals > 0 ? localsStart + roundUp(locals, 4) : outgoing + spills;
    const steps = stepsOf(routine);
    if (!routine.hasThumb2 && used >= 3 * MOST_STACK_STEP) this.spare = 4;
    const written = new Set([this.spare, ...steps.flatMap(({ outs }) => outs.map(({ number }) => number))]);
    const kept = [4, 5, 6, 7, 8, 9, 10, 11].filter((number) => written.has(number));
    this.saved = kept.length > 0 || written.has(LR) || savesLink ? [...kept, LR] : [];

    const savedSize = 4 * this.saved.length;
    const mustAlign = locals > 0 || steps.some(({ op }) => op === 'call');
    this.size = roundUp(used + savedSize, mustAlign ? 8 : 4) - savedSize;
    this.starts = { outgoing: 0, spills: outgoing, locals: localsStart, incoming: this.size + savedSize };
  }

  /** From the stack pointer. */
  offsetOf({ area, offset }: Slot): number {
    return (this.starts[area] + offset) | 0;
  }

  open(writer: Writer): void {
    if (this.saved.length > 0) writer.code(stack('push', this.saved));
    writer.moveStackPointer(-this.size, this.spare);
  }

  closeAndReturn(writer: Writer): void {
    writer.moveStackPointer(this.size, this.spare);
    writer.code(this.saved.length > 0 ? stack('pop', this.saved) : RETURN);
  }
}
