// The code generator's own form of a function: steps on 32-bit words, each about one instruction.
// Until registers are allocated, each has one definition, except those that only `move` steps set.
// No step leaves anything in the flags for another, so a step may go between any two.
import { itemAt, upTo } from '../../common/arrays.ts';
import type { Location } from '../ir/debug.ts';

/** The object is its identity. One of the core's own has a `number`. */
export interface Register {
  kind: 'register';
  number?: number;
}

/** The parts of a stack frame, from the stack pointer upwards. The saved registers lie below `incoming`. */
export type Area = 'outgoing' | 'spills' | 'locals' | 'incoming';

export interface Slot {
  kind: 'slot';
  area: Area;
  offset: number;
}

/** A constant is unsigned. A symbol or a slot stands for its address. */
export type Value = Register | Slot | { kind: 'constant'; value: number } | { kind: 'symbol'; name: string };

export type Shift = 'lsl' | 'lsr' | 'asr' | 'ror';

export type Op =
  | 'move'
  /** As the instructions of these names. A shift by 32 to 255 leaves no bit of its operand. */
  | ('add' | 'sub' | 'rsb' | 'and' | 'orr' | 'eor' | 'bic' | 'orn' | 'mul' | 'udiv' | 'sdiv' | Shift)
  | ('sxtb' | 'sxth' | 'rev' | 'rbit' | 'clz' | 'ubfx' | 'mla' | 'mls')
  /** These give the low word, then the high one. The last three add to both, which are also their last inputs. */
  | ('umull' | 'smull' | 'umlal' | 'smlal' | 'umaal')
  /** From the two low words, then the two high ones. */
  | ('add64' | 'sub64')
  /** Each compares its first two inputs. `set` gives 1 or 0, and `select` its third or its fourth. */
  | ('set' | 'select' | 'branch')
  /** At the sum of the first two inputs. */
  | ('load' | 'store')
  /** `entry` gives the arguments. The first input of `call` is the function. */
  | ('entry' | 'call' | 'return' | 'assembly' | 'jump' | 'trap');

/** In the order of their encodings, in which each is beside its opposite. */
export const CONDITIONS = [
  'eq',
  'ne',
  'hs',
  'lo',
  'mi',
  'pl',
  'vs',
  'vc',
  'hi',
  'ls',
  'ge',
  'lt',
  'gt',
  'le',
] as const;
export type Condition = (typeof CONDITIONS)[number];

export const opposite = (condition: Condition): Condition =>
  itemAt(CONDITIONS, CONDITIONS.indexOf(condition) ^ 1);

export interface Comparison {
  condition: Condition;
  /** `wide` is of 64 bits, with inputs as for `sub64`. Its condition is one of lo, hs, lt and ge. */
  by: 'cmp' | 'tst' | 'wide';
}

export interface Access {
  size: 1 | 2 | 4;
  isSigned?: boolean;
  isVolatile?: boolean;
}

export interface Assembly {
  text: string;
  /** What `$0`, `$1` and so on stand for. */
  operands: { among: 'ins' | 'outs'; index: number; isMemory?: boolean }[];
}

export interface Step {
  op: Op;
  outs: Register[];
  ins: Value[];
  /** Of the second input. */
  shift?: { op: Shift; amount: number };
  comparison?: Comparison;
  access?: Access;
  assembly?: Assembly;
  location?: Location;
}

/** Its last step leaves it. A `branch` goes to the first successor if its comparison holds. */
export interface Block {
  steps: Step[];
  successors: Block[];
}

export interface Routine {
  /** It starts at the first. */
  blocks: Block[];
  /** In bytes. */
  frame: Record<Exclude<Area, 'incoming'>, number>;
  /** For a word that the caller or a callee has extended with zeros: the bits that may be set. */
  promised: Map<Register, number>;
  /** False for the M0. */
  hasThumb2: boolean;
  /** True for the M4, which has UMAAL. */
  hasDsp: boolean;
}

export const ALL_ONES = 0xffff_ffff;

export const constant = (value: number): Value => ({ kind: 'constant', value: value >>> 0 });
export const ZERO = constant(0);
export const newRegister = (): Register => ({ kind: 'register' });

/** r0 to r15. */
export const CORE_REGISTERS = upTo(16).map((number): Register => ({ kind: 'register', number }));

export const isRegister = (value: Value | undefined): value is Register => value?.kind === 'register';

export function numberIn(value: Value | undefined): number | undefined {
  return value?.kind === 'constant' ? value.value : undefined;
}

/** Gives equal values equal names. */
export function namer(): (value: Value) => string {
  const numbers = new Map<Value, number>();
  return (value) => {
    if (value.kind === 'constant') return String(value.value);
    if (!isRegister(value)) return JSON.stringify(value);
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `r${String(numbers.get(value))}`;
  };
}

/** A word in which the lowest so many bits are set. */
export const lowBits = (count: number): number => 2 ** count - 1;

export const isShift = (op: string): op is Shift => ['lsl', 'lsr', 'asr', 'ror'].includes(op);

export const COMMUTATIVE = new Set<string>(['add', 'and', 'orr', 'eor', 'mul', 'umull', 'smull']);

const EFFECTFUL = new Set<Op>(['store', 'entry', 'call', 'return', 'assembly', 'jump', 'branch', 'trap']);

/** It must stay, even if nothing reads its results. */
export const hasEffect = ({ op, access }: Step): boolean => EFFECTFUL.has(op) || access?.isVolatile === true;

/** Its results follow from its inputs alone, so it can be shared or moved. */
export const isPure = (step: Step): boolean => !hasEffect(step) && step.op !== 'load' && step.op !== 'move';

export function comparisonOf({ comparison }: Step): Comparison {
  if (!comparison) throw new Error('The step compares nothing.');
  return comparison;
}

export function accessOf({ access }: Step): Access {
  if (!access) throw new Error('The step does not touch memory.');
  return access;
}

export const isEqualityTest = ({ op, comparison }: Step): boolean =>
  op === 'set' && (comparison?.condition === 'eq' || comparison?.condition === 'ne');
