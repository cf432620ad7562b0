// What the instructions of a step ask of its registers, beyond that values which are needed at once lie apart.
import { itemAt } from '../../common/arrays.ts';
import {
  COMMUTATIVE,
  CORE_REGISTERS,
  isEqualityTest,
  isRegister,
  isShift,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';

export type Pair = [Value | undefined, Value | undefined];

/** In the order in which they are handed out. Those that a function need not save come first. */
export function freeRegisters({ hasThumb2 }: Routine): number[] {
  return hasThumb2 ? [0, 1, 2, 3, 12, 14, 4, 5, 6, 7, 8, 9, 10, 11] : [0, 1, 2, 3, 4, 5, 6, 7];
}

const eachWithEach = (some: Value[], others: Value[]): Pair[] =>
  some.flatMap((one) => others.map((other): Pair => [one, other]));

/** On the M0, the result of such a step overwrites a copy of its first input. */
function overwritesInput({ op, ins }: Step): boolean {
  return isRegister(ins[1]) && (isShift(op) || ['and', 'orr', 'eor', 'bic', 'mul'].includes(op));
}

/** The pairs that must be in different registers, since one is written before the other is read. */
export function clashesIn(step: Step, { hasThumb2 }: Routine): Pair[] {
  const { op, outs, ins, comparison, assembly } = step;
  const [low, high] = outs;
  if (assembly && assembly.text.trim() !== '') {
    const operands = [...ins, ...outs].filter((each) => isRegister(each) && each.number === undefined);
    return [...eachWithEach(outs, ins), ...eachWithEach(operands, CORE_REGISTERS.slice(8))];
  }
  if (op === 'add64' || op === 'sub64') {
    const second: Pair[] = op === 'sub64' && !hasThumb2 ? [[high, ins[3]]] : [];
    return [[low, ins[2]], [low, ins[3]], ...second];
  }
  if (hasThumb2) return [];
  if (isEqualityTest(step)) return [];
  if (op === 'set' || comparison?.by === 'wide') return eachWithEach(outs, ins);
  return overwritesInput(step) && !COMMUTATIVE.has(op) ? [[low, ins[1]]] : [];
}

/** The pairs for which sharing a register saves an instruction, or makes one shorter. */
export function affinitiesIn(step: Step, { hasThumb2 }: Routine): Pair[] {
  const { op, outs, ins } = step;
  if (op === 'move') return [[outs[0], ins[0]]];
  if (op === 'select') return eachWithEach(outs, ins.slice(2));
  if (hasThumb2) return [];
  if (op === 'add64' || op === 'sub64') return eachWithEach([itemAt(outs, 1)], ins.slice(2));
  if (op === 'add' && !isRegister(ins[1])) return [[outs[0], ins[0]]];
  return overwritesInput(step) ? eachWithEach(outs, ins) : [];
}
