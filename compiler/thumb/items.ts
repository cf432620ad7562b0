// A function's instructions, before they have addresses.
import type { Location } from '../ir/debug.ts';

/** Any object can be a label. */
export type Label = object;

export interface Reference {
  symbol: string;
  kind: 'word' | 'call' | 'low-half' | 'high-half';
}

/** What a word of a literal pool holds: a number, or the address of a symbol. */
export type Literal = number | string;

export type Item = { location?: Location } & (
  | { kind: 'code'; halfwords: number[]; reference?: Reference }
  | { kind: 'label'; label: Label }
  /** A local symbol, such as leaklab_declassify leaves. */
  | { kind: 'mark'; name: string }
  /** A condition is its encoding. */
  | { kind: 'branch'; label: Label; condition?: number }
  | { kind: 'load-literal'; out: number; literal: Literal; label: Label }
  /** Each word with the labels of the loads that want it. */
  | { kind: 'pool'; words: Map<Literal, Label[]> }
  /** Nothing runs on past here, so a pool can go here for free. */
  | { kind: 'gap' }
);
