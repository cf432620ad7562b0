// Moves sums into the loads and stores that use them as addresses.
import { itemAt } from '../../common/arrays.ts';
import { accessOf, constant, numberIn, type Routine, type Step, ZERO } from '../steps/steps.ts';
import { dropDeadSteps, stepsOf, Usage } from '../steps/usage.ts';
import { isOffset } from '../thumb/immediates.ts';

const isAccess = ({ op }: Step): boolean => op === 'load' || op === 'store';

/** The stack pointer is a good base for what is near it. On the M0, it is one only for whole words. */
export function isOnStackPointer(step: Step, hasThumb2: boolean): boolean {
  const [slot, offset] = step.ins;
  const isNear = slot?.kind === 'slot' && slot.offset >= 0 && slot.offset < (hasThumb2 ? 3072 : 768);
  return isNear && numberIn(offset) === 0 && (hasThumb2 || accessOf(step).size === 4);
}

/** Other slots go by a register, which those near each other can share. */
function splitSlot(step: Step, { hasThumb2 }: Routine): void {
  const slot = itemAt(step.ins, 0);
  const { size } = accessOf(step);
  if (slot.kind !== 'slot' || isOnStackPointer(step, hasThumb2)) return;
  const rest = slot.offset & (hasThumb2 ? 0x7ff : 31 * size);
  step.ins.splice(0, 2, { ...slot, offset: slot.offset - rest }, constant(rest));
}

function foldConstant(step: Step, usage: Usage, { hasThumb2 }: Routine): void {
  const sum = usage.sourceOf(step.ins[0], 'add');
  const offset = numberIn(sum?.ins[1]);
  if (sum && offset !== undefined && isOffset(offset | 0, accessOf(step).size, hasThumb2))
    step.ins.splice(0, 2, ...sum.ins);
}

/** Only where the sum itself is then no longer needed. */
function foldIndex(sum: Step, usage: Usage, { hasThumb2 }: Routine): void {
  const address = itemAt(sum.outs, 0);
  const readers = usage.readersOf(address);
  const isOnlyAddress = (step: Step): boolean =>
    isAccess(step) && usage.areTogether(step, sum) && numberIn(step.ins[1]) === 0 && step.ins[2] !== address;
  if (numberIn(sum.ins[1]) !== undefined || !readers.every(isOnlyAddress)) return;
  const scaling = hasThumb2 ? usage.sourceOf(sum.ins[1], 'lsl') : undefined;
  const amount = numberIn(scaling?.ins[1]) ?? Infinity;
  for (const step of readers) {
    step.ins.splice(0, 2, ...sum.ins);
    if (!scaling || amount > 3) continue;
    step.ins[1] = scaling.ins[0] ?? ZERO;
    step.shift = { op: 'lsl', amount };
  }
}

export function chooseAddressing(routine: Routine): void {
  const whole = new Usage(routine);
  for (const step of stepsOf(routine).filter(isAccess)) {
    splitSlot(step, routine);
    foldConstant(step, whole, routine);
  }
  dropDeadSteps(routine);
  const usage = new Usage(routine);
  for (const sum of stepsOf(routine)) if (sum.op === 'add') foldIndex(sum, usage, routine);
  dropDeadSteps(routine);
}
