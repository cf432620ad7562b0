// The forms in which DWARF stores an attribute's value, by their DW_FORM.
import type { Reader } from './reader.ts';

/** A value as its form gives it, which may be only a place in another section. */
export interface Value {
  is:
    | 'constant'
    | 'address'
    | 'address index'
    | 'text'
    | 'string'
    | 'line string'
    | 'string index'
    | 'reference'
    | 'global reference'
    | 'list index'
    | 'unread';
  number: number;
  text?: string;
}
type Form = (reader: Reader) => Value;

const UNREAD: Value = { is: 'unread', number: -1 };
const fixed =
  (is: Value['is'], size: number): Form =>
  (reader) => ({ is, number: reader.fixed(size) });
const variable =
  (is: Value['is'], signed = false): Form =>
  (reader) => ({ is, number: reader.variable(signed) });
const skipped =
  (sizeOf: (reader: Reader) => number): Form =>
  (reader) => {
    reader.part(sizeOf(reader));
    return UNREAD;
  };

export const FORMS: Partial<Record<number, Form>> = {
  /* addr */ 0x01: fixed('address', 4),
  /* block2 */ 0x03: skipped((reader) => reader.fixed(2)),
  /* block4 */ 0x04: skipped((reader) => reader.fixed(4)),
  /* data2 */ 0x05: fixed('constant', 2),
  /* data4 */ 0x06: fixed('constant', 4),
  /* data8 */ 0x07: fixed('constant', 8),
  /* string */ 0x08: (reader) => ({ is: 'text', number: 0, text: reader.text() }),
  /* block */ 0x09: skipped((reader) => reader.variable()),
  /* block1 */ 0x0a: skipped((reader) => reader.byte()),
  /* data1 */ 0x0b: fixed('constant', 1),
  /* flag */ 0x0c: fixed('constant', 1),
  /* sdata */ 0x0d: variable('constant', true),
  /* strp */ 0x0e: fixed('string', 4),
  /* udata */ 0x0f: variable('constant'),
  /* ref_addr */ 0x10: fixed('global reference', 4),
  /* ref1 */ 0x11: fixed('reference', 1),
  /* ref2 */ 0x12: fixed('reference', 2),
  /* ref4 */ 0x13: fixed('reference', 4),
  /* ref8 */ 0x14: fixed('reference', 8),
  /* ref_udata */ 0x15: variable('reference'),
  /* sec_offset */ 0x17: fixed('constant', 4),
  /* exprloc */ 0x18: skipped((reader) => reader.variable()),
  /* flag_present */ 0x19: () => ({ is: 'constant', number: 1 }),
  /* strx */ 0x1a: variable('string index'),
  /* addrx */ 0x1b: variable('address index'),
  /* ref_sup4 */ 0x1c: skipped(() => 4),
  /* strp_sup */ 0x1d: skipped(() => 4),
  /* data16 */ 0x1e: skipped(() => 16),
  /* line_strp */ 0x1f: fixed('line string', 4),
  /* ref_sig8 */ 0x20: skipped(() => 8),
  /* loclistx */ 0x22: variable('list index'),
  /* rnglistx */ 0x23: variable('list index'),
  /* ref_sup8 */ 0x24: skipped(() => 8),
  /* strx1 */ 0x25: fixed('string index', 1),
  /* strx2 */ 0x26: fixed('string index', 2),
  /* strx3 */ 0x27: fixed('string index', 3),
  /* strx4 */ 0x28: fixed('string index', 4),
  /* addrx1 */ 0x29: fixed('address index', 1),
  /* addrx2 */ 0x2a: fixed('address index', 2),
  /* addrx3 */ 0x2b: fixed('address index', 3),
  /* addrx4 */ 0x2c: fixed('address index', 4),
};
