// Writes a routine whose registers have been allocated as Thumb instructions.
import { itemAt } from '../../common/arrays.ts';
import { located, unsupported } from '../ir/unsupported.ts';
import { keepLoopsTogether, sortBlocks } from '../steps/flow.ts';
import {
  accessOf,
  ALL_ONES,
  type Assembly,
  type Block,
  numberIn,
  opposite,
  type Routine,
  type Step,
  type Value,
} from '../steps/steps.ts';
import { writeComparison, writeSelect, writeSet } from './conditions.ts';
import {
  callRegister,
  divide,
  extend,
  extractField,
  isMnemonic,
  longBranch,
  multiply,
  multiplyLong,
  rearrange,
  SP,
  UNDEFINED,
} from './encodings.ts';
import { Frame } from './frame.ts';
import { assembleInline } from './inline.ts';
import { type Code, layOut } from './layout.ts';
import { immediateOf, numberOf, operandOf } from './operands.ts';
import { Writer } from './writer.ts';

/** LLVM writes an operand as `$0` or `${0:c}`, and a number that is this statement's alone as `${:uid}`. */
function filledIn({ text, operands }: Assembly, step: Step, uniqueNumber: number): string {
  return text.replace(/\$(\$|\d+|\{[^}]*\})/g, (_, field: string) => {
    if (field === '$') return '$';
    if (field === '{:uid}') return String(uniqueNumber);
    if (!/^\d+$/.test(field)) throw unsupported('modifiers of operands in assembly');
    const { among, index, isMemory } = itemAt(operands, Number(field));
    const operand = operandOf(step[among][index]);
    if ('immediate' in operand) return `#${operand.immediate}`;
    return isMemory ? `[r${operand.register}]` : `r${operand.register}`;
  });
}

class Emitter {
  readonly writer: Writer;
  private readonly frame: Frame;

  constructor(routine: Routine, savesLink: boolean) {
    this.writer = new Writer(routine.hasThumb2);
    this.frame = new Frame(routine, savesLink);
  }

  private move(out: number, value: Value): void {
    const { writer } = this;
    if (value.kind === 'constant') writer.constant(out, value.value);
    else if (value.kind === 'symbol') writer.symbolAddress(out, value.name);
    else if (value.kind === 'slot') writer.stackAddress(out, this.frame.offsetOf(value));
    else writer.move(out, numberOf(value));
  }

  private transfer(step: Step): void {
    const { op, outs, ins, shift } = step;
    const base = itemAt(ins, 0);
    this.writer.transfer({
      ...accessOf(step),
      isLoad: op === 'load',
      register: numberOf(outs[0] ?? ins[2]),
      base: base.kind === 'slot' ? SP : numberOf(base),
      offset: base.kind === 'slot' ? { immediate: this.frame.offsetOf(base) } : operandOf(ins[1], shift),
    });
  }

  private mask(out: number, source: number, mask: number): void {
    const { writer } = this;
    if (mask === 0xff || mask === 0xffff) writer.code(extend(mask === 0xff ? 'uxtb' : 'uxth', out, source));
    else if (!writer.tryOperation({ name: 'and', out, first: source, second: { immediate: mask } }))
      writer.code(extractField(out, source, 0, Math.log2(mask + 1)));
  }

  /** The steps that have a result, and nothing to do with memory or with the flow of control. */
  private compute(step: Step): void {
    const { writer } = this;
    const { op, outs, ins, shift } = step;
    const out = numberOf(outs[0]);
    const first = numberOf(ins[0]);
    const known = numberIn(ins[1]);
    switch (op) {
      case 'add64':
      case 'sub64':
        writer.operate(op === 'add64' ? 'add' : 'sub', out, first, operandOf(ins[1]), true);
        writer.operate(
          op === 'add64' ? 'adc' : 'sbc',
          numberOf(outs[1]),
          numberOf(ins[2]),
          operandOf(ins[3]),
        );
        break;
      case 'umull':
      case 'smull':
      case 'umlal':
      case 'smlal':
      case 'umaal':
        writer.code(multiplyLong(op, out, numberOf(outs[1]), first, numberOf(ins[1])));
        break;
      case 'mla':
      case 'mls':
        writer.code(multiply(op, out, first, numberOf(ins[1]), numberOf(ins[2])));
        break;
      case 'udiv':
      case 'sdiv':
        writer.code(divide(op, out, first, numberOf(ins[1])));
        break;
      case 'sxtb':
      case 'sxth':
        writer.code(extend(op, out, first));
        break;
      case 'rev':
      case 'rbit':
      case 'clz':
        writer.code(rearrange(op, out, first));
        break;
      case 'ubfx':
        writer.code(extractField(out, first, immediateOf(ins[1]), immediateOf(ins[2])));
        break;
      default:
        if (!isMnemonic(op)) throw new Error(`${op} computes nothing.`);
        if (op === 'and' && known !== undefined) this.mask(out, first, known);
        else if (op === 'eor' && known === ALL_ONES) writer.operate('mvn', out, out, { register: first });
        else if (op === 'rsb' && known === undefined && !shift)
          writer.operate('sub', out, numberOf(ins[1]), { register: first });
        else writer.operate(op, out, first, operandOf(ins[1], shift));
    }
  }

  private call(callee: Value): void {
    if (callee.kind === 'symbol')
      this.writer.code(longBranch(-4, 'link'), { symbol: callee.name, kind: 'call' });
    else this.writer.code(callRegister(numberOf(callee)));
  }

  private step(step: Step): void {
    const { writer, frame } = this;
    const { op, outs, ins, assembly } = step;
    if (assembly) assembleInline(writer, filledIn(assembly, step, writer.items.length));
    else if (op === 'entry') frame.open(writer);
    else if (op === 'return') frame.closeAndReturn(writer);
    else if (op === 'move') this.move(numberOf(outs[0]), itemAt(ins, 0));
    else if (op === 'load' || op === 'store') this.transfer(step);
    else if (op === 'call') this.call(itemAt(ins, 0));
    else if (op === 'set') writeSet(writer, step);
    else if (op === 'select') writeSelect(writer, step);
    else if (op === 'trap') writer.code(UNDEFINED);
    else if (op !== 'jump' && op !== 'branch') this.compute(step);
  }

  private leave({ steps, successors }: Block, next?: Block): void {
    const { writer } = this;
    const [first, second] = successors;
    let otherwise = first;
    if (first && second) {
      const condition = writeComparison(writer, itemAt(steps, steps.length - 1));
      if (first === next) writer.branch(second, opposite(condition));
      else {
        writer.branch(first, condition);
        otherwise = second;
      }
    }
    if (otherwise && otherwise === next) return;
    if (otherwise) writer.branch(otherwise);
    writer.add({ kind: 'gap' });
  }

  block(block: Block, next?: Block): void {
    this.writer.label(block);
    for (const step of block.steps) {
      this.writer.location = step.location;
      located(step.location, () => this.step(step));
    }
    this.leave(block, next);
  }
}

/** Most edges have nothing left to do once registers are allocated. */
function skipEmptyBlocks({ blocks }: Routine): void {
  function firstWithWork(start: Block): Block {
    const passed = new Set<Block>();
    let block = start;
    while (block.steps[0]?.op === 'jump' && !passed.has(block)) {
      passed.add(block);
      block = itemAt(block.successors, 0);
    }
    return block;
  }
  for (const block of blocks) block.successors = block.successors.map(firstWithWork);
}

export function emitRoutine(routine: Routine): Code {
  skipEmptyBlocks(routine);
  sortBlocks(routine);
  keepLoopsTogether(routine);
  function attempt(savesLink: boolean): Code {
    const emitter = new Emitter(routine, savesLink);
    for (const [index, block] of routine.blocks.entries()) emitter.block(block, routine.blocks[index + 1]);
    return layOut(emitter.writer.items, routine.hasThumb2);
  }
  const code = attempt(false);
  return code.hasFarBranch ? attempt(true) : code;
}
