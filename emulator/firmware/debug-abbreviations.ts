// Reads `.debug_abbrev`, which says what attributes each entry has, and reads an entry's values by it.
import { type Budget, STEPS_TO_KEEP } from './debug-budget.ts';
import { FORMS, type Value } from './debug-forms.ts';
import type { Reader } from './reader.ts';

/** The kinds of entry that are kept, by their DW_TAG. */
const KINDS = {
  0x02: 'structure', // a class
  0x04: 'enumeration',
  0x05: 'parameter',
  0x0f: 'pointer',
  0x10: 'pointer', // a reference
  0x13: 'structure',
  0x16: 'alias', // a typedef
  0x17: 'structure', // a union
  0x1d: 'inlined',
  0x24: 'base',
  0x26: 'alias', // const
  0x2e: 'function',
  0x35: 'alias', // volatile
  0x37: 'alias', // restrict
  0x3b: 'unspecified',
  0x42: 'pointer', // an rvalue reference
  0x47: 'alias', // _Atomic
} as const;
export type Kind = (typeof KINDS)[keyof typeof KINDS];

/** The attributes that are read, by their DW_AT. */
const ATTRIBUTES = {
  0x03: 'name',
  0x0b: 'size',
  0x10: 'lineTable',
  0x11: 'low',
  0x12: 'high',
  0x13: 'language',
  0x27: 'prototyped',
  0x31: 'origin', // the abstract origin
  0x36: 'convention',
  0x3b: 'line',
  0x3e: 'encoding',
  0x3f: 'external',
  0x47: 'origin', // the declaration that it completes
  0x49: 'type',
  0x55: 'ranges',
  0x6e: 'linkageName',
  0x72: 'stringBase',
  0x73: 'addressBase',
  0x74: 'rangeBase',
  0x2007: 'linkageName', // before version 4
} as const;
type Attribute = (typeof ATTRIBUTES)[keyof typeof ATTRIBUTES];

export type Values = Partial<Record<Attribute, Value>>;

const BLOCK_TAG = 0x0b;
const INDIRECT_FORM = 0x16;
const IMPLICIT_FORM = 0x21;

export interface Abbreviation {
  kind?: Kind;
  /** What a lexical block holds belongs to the function around it. */
  isBlock: boolean;
  hasChildren: boolean;
  fields: { attribute?: Attribute; form: number; implicit: number }[];
}

export function readAbbreviations(reader: Reader, budget: Budget): Map<number, Abbreviation> {
  const abbreviations = new Map<number, Abbreviation>();
  for (let code = reader.variable(); code !== 0; code = reader.variable()) {
    const tag = reader.variable();
    const kind = (KINDS as Partial<Record<number, Kind>>)[tag];
    const hasChildren = reader.byte() !== 0;
    const fields: Abbreviation['fields'] = [];
    for (;;) {
      budget.spend(STEPS_TO_KEEP);
      const name = reader.variable();
      const form = reader.variable();
      if (name === 0 && form === 0) break;
      const attribute = (ATTRIBUTES as Partial<Record<number, Attribute>>)[name];
      fields.push({ attribute, form, implicit: form === IMPLICIT_FORM ? reader.variable(true) : 0 });
    }
    abbreviations.set(code, { kind, isBlock: tag === BLOCK_TAG, hasChildren, fields });
  }
  return abbreviations;
}

export function readValues(reader: Reader, { fields }: Abbreviation): Values {
  const values: Values = {};
  for (const { attribute, form, implicit } of fields) {
    const read = FORMS[form === INDIRECT_FORM ? reader.variable() : form];
    if (!read && form !== IMPLICIT_FORM) throw new RangeError('An attribute has an unknown form.');
    const value = read?.(reader) ?? { is: 'constant', number: implicit };
    if (attribute) values[attribute] = value;
  }
  return values;
}
