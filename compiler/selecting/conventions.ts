// Adds the moves that bring values to the registers where a call or an instruction must have them.
import { itemAt } from '../../common/arrays.ts';
import {
  CORE_REGISTERS,
  isEqualityTest,
  newRegister,
  type Register,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { dropDeadSteps } from '../steps/usage.ts';

const CHANGED_BY_A_CALL = [0, 1, 2, 3, 12, 14].map((number) => itemAt(CORE_REGISTERS, number));

const firstRegisters = ({ length }: Value[]): Register[] => CORE_REGISTERS.slice(0, length);

function withMoves(step: Step, hasThumb2: boolean): Step[] {
  const { op, outs, ins, location, comparison } = step;
  const moves = (to: Register[], from: Value[]): Step[] =>
    to.map((out, index) => ({ op: 'move', outs: [out], ins: [itemAt(from, index)], location }));
  switch (op) {
    case 'entry':
      return [{ ...step, outs: firstRegisters(outs) }, ...moves(outs, CORE_REGISTERS)];
    case 'return':
      return [...moves(firstRegisters(ins), ins), { ...step, ins: firstRegisters(ins) }];
    case 'call': {
      const words = ins.slice(1);
      const call = { ...step, outs: CHANGED_BY_A_CALL, ins: [itemAt(ins, 0), ...firstRegisters(words)] };
      return [...moves(firstRegisters(words), words), call, ...moves(outs, CORE_REGISTERS)];
    }
    case 'umlal':
    case 'smlal':
    case 'umaal':
      return [...moves(outs, ins.slice(2)), { ...step, ins: [...ins.slice(0, 2), ...outs] }];
    default: {
      const needsScratch = comparison?.by === 'wide' || (!hasThumb2 && isEqualityTest(step));
      return [needsScratch ? { ...step, outs: [...outs, newRegister()] } : step];
    }
  }
}

/** A comparison that needs a register to work in gets it as its last result. */
export function applyConventions(routine: Routine): void {
  for (const block of routine.blocks)
    block.steps = block.steps.flatMap((step) => withMoves(step, routine.hasThumb2));
  dropDeadSteps(routine);
}
