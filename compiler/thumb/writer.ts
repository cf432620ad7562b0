// Writes the one or few instructions that an operation takes on this core.
import type { Location } from '../ir/debug.ts';
import { COMMUTATIVE, type Condition, CONDITIONS } from '../steps/steps.ts';
import {
  addToStackPointer,
  encode,
  encodeTransfer,
  type Mnemonic,
  moveHalf,
  type Operand,
  type Operation,
  SP,
  stack,
  stackAddress,
  type Transfer,
} from './encodings.ts';
import type { Item, Label, Literal, Reference } from './items.ts';

/** Each does the same with the negative of a constant, or with its complement. */
const WITH_NEGATIVE: Partial<Record<Mnemonic, Mnemonic>> = { add: 'sub', sub: 'add', cmp: 'cmn' };
const WITH_COMPLEMENT: Partial<Record<Mnemonic, Mnemonic>> = {
  and: 'bic',
  orr: 'orn',
  mov: 'mvn',
  adc: 'sbc',
  sbc: 'adc',
};

/** The farthest that one short instruction moves the stack pointer. */
export const MOST_STACK_STEP = 508;

function equalsOf(operation: Operation): Operation[] {
  const { name, first, second } = operation;
  if ('register' in second) {
    const isCommutative = (COMMUTATIVE.has(name) || name === 'adc') && !second.shift;
    return isCommutative
      ? [operation, { ...operation, first: second.register, second: { register: first } }]
      : [operation];
  }
  const negated = second.immediate === 0 ? undefined : WITH_NEGATIVE[name];
  const other = negated ?? WITH_COMPLEMENT[name];
  if (!other) return [operation];
  return [
    operation,
    { ...operation, name: other, second: { immediate: negated ? -second.immediate : ~second.immediate } },
  ];
}

export class Writer {
  readonly items: Item[] = [];
  location?: Location;

  constructor(readonly hasThumb2: boolean) {}

  add(item: Item): void {
    this.items.push({ location: this.location, ...item });
  }

  code(halfwords: number[], reference?: Reference): void {
    this.add({ kind: 'code', halfwords, reference });
  }

  label(label: Label): void {
    this.add({ kind: 'label', label });
  }

  branch(label: Label, condition?: Condition): void {
    this.add({ kind: 'branch', label, condition: condition && CONDITIONS.indexOf(condition) });
  }

  /** False if it takes more than one instruction. */
  tryOperation(operation: Operation): boolean {
    const encodings = equalsOf(operation).flatMap((each) => [encode(each, this.hasThumb2) ?? []]);
    const [shortest] = encodings.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
    if (shortest) this.code(shortest);
    return shortest !== undefined;
  }

  /** Where the core can only overwrite the first input, that is copied first. */
  operate(name: Mnemonic, out: number, first: number, second: Operand, setsFlags?: boolean): void {
    if (this.tryOperation({ name, out, first, second, setsFlags })) return;
    const isSafe = !('register' in second) || second.register !== out;
    this.move(out, first);
    if (!isSafe || !this.tryOperation({ name, out, first: out, second, setsFlags }))
      throw new Error(`No instruction does ${name} r${out}, r${first}, ${JSON.stringify(second)}.`);
  }

  /** It leaves the flags as they are. */
  move(out: number, source: number): void {
    if (out !== source) this.operate('mov', out, out, { register: source });
  }

  private literal(out: number, literal: Literal): void {
    this.add({ kind: 'load-literal', out, literal, label: {} });
  }

  constant(out: number, number: number): void {
    const word = number >>> 0;
    const trailingZeros = 31 - Math.clz32(word & -word);
    if (this.tryOperation({ name: 'mov', out, first: out, second: { immediate: word } })) return;
    if (this.hasThumb2) {
      this.code(moveHalf('low', out, word & 0xffff));
      this.code(moveHalf('high', out, word >>> 16));
    } else if (~word >>> 0 <= 0xff) {
      this.constant(out, ~word);
      this.operate('mvn', out, out, { register: out });
    } else if (word >>> trailingZeros <= 0xff) {
      this.constant(out, word >>> trailingZeros);
      this.operate('lsl', out, out, { immediate: trailingZeros });
    } else this.literal(out, word);
  }

  symbolAddress(out: number, symbol: string): void {
    if (!this.hasThumb2) this.literal(out, symbol);
    else
      for (const half of ['low', 'high'] as const)
        this.code(moveHalf(half, out, 0), { symbol, kind: `${half}-half` });
  }

  stackAddress(out: number, offset: number): void {
    const near = Math.min(offset & ~3, 1020);
    if (offset === 0) this.move(out, SP);
    else if (out < 8 && offset > 0 && offset === near) this.code(stackAddress(out, offset));
    else if (this.tryOperation({ name: 'add', out, first: SP, second: { immediate: offset } })) return;
    else if (out < 8 && offset > 0 && offset - near <= 0xff) {
      this.code(stackAddress(out, near));
      this.operate('add', out, out, { immediate: offset - near });
    } else {
      this.constant(out, offset);
      this.operate('add', out, out, { register: SP });
    }
  }

  /** `spare` is a register that it may overwrite, which the M0 needs for a long way. */
  moveStackPointer(bytes: number, spare?: number): void {
    const size = Math.abs(bytes);
    if (this.hasThumb2 && size > MOST_STACK_STEP) {
      for (const part of [size & ~0xfff, size & 0xfff].filter(Boolean))
        this.operate(bytes < 0 ? 'sub' : 'add', SP, SP, { immediate: part });
    } else if (spare !== undefined) {
      this.constant(spare, bytes);
      this.operate('add', SP, SP, { register: spare });
    } else {
      for (let left = size; left > 0; left -= MOST_STACK_STEP)
        this.code(addToStackPointer(Math.sign(bytes) * Math.min(left, MOST_STACK_STEP)));
    }
  }

  /** A part of the frame that is out of reach goes by a register. A store borrows one. */
  transfer(transfer: Transfer): void {
    const { isLoad, register, base, offset } = transfer;
    const halfwords = encodeTransfer(transfer, this.hasThumb2);
    if (halfwords) {
      this.code(halfwords);
      return;
    }
    if (base !== SP || 'register' in offset)
      throw new Error(`No instruction does ${JSON.stringify(transfer)}.`);
    const borrowed = register === 0 ? 1 : 0;
    const pointer = isLoad ? register : borrowed;
    if (!isLoad) this.code(stack('push', [borrowed]));
    this.stackAddress(pointer, offset.immediate + (isLoad ? 0 : 4));
    this.transfer({ ...transfer, base: pointer, offset: { immediate: 0 } });
    if (!isLoad) this.code(stack('pop', [borrowed]));
  }
}
