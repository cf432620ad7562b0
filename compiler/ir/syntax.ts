// A module of LLVM's IR, as the parser gives it.
import type { Location, Signature } from './debug.ts';
import type { Type } from './types.ts';

export type Term =
  | { kind: 'local' | 'global'; name: string }
  | { kind: 'integer'; value: bigint }
  /** Also `null`; and `undef` and `poison`, which may be anything. */
  | { kind: 'zeros' }
  | { kind: 'bytes'; bytes: Uint8Array }
  | { kind: 'aggregate'; items: Operand[] }
  | { kind: 'expression'; instruction: Instruction };

export interface Attributes {
  /** Such as `volatile`, `signext`, or the predicate of a comparison. */
  words: string[];
  alignment?: number;
  /** An argument with this is a pointer to a structure, whose bytes are passed in its place. */
  byValue?: Type;
}

export interface Operand {
  type: Type;
  term: Term;
  attributes?: Attributes;
}

export interface InlineAssembly {
  kind: 'assembly';
  text: string;
  constraints: string[];
}

export interface Instruction {
  opcode: string;
  /** Of its result. */
  name?: string;
  type: Type;
  operands: Operand[];
  attributes: Attributes;
  /** The type that `alloca` makes room for, or that `getelementptr` steps over. */
  element?: Type;
  /** Where it goes to; or of a `phi`, where each operand comes from. */
  labels?: string[];
  /** The path to the member that `extractvalue` and `insertvalue` are about. */
  indices?: number[];
  callee?: Term | InlineAssembly;
  location?: Location;
}

export type Binding = 'local' | 'global' | 'weak';

export interface IrFunction {
  name: string;
  binding: Binding;
  result: Type;
  /** Of the result. */
  attributes: Attributes;
  parameters: Operand[];
  /** By their labels. It starts at the first. */
  blocks: Map<string, Instruction[]>;
  signature: Signature;
  location?: Location;
}

export interface IrVariable {
  name: string;
  binding: Binding;
  isConstant: boolean;
  initial: Operand;
  alignment: number;
  section?: string;
  location?: Location;
}

export interface IrModule {
  source: string;
  functions: IrFunction[];
  variables: IrVariable[];
}
