// What a name says that a table is.
import { baseName } from './source.ts';
import type { Meaning, Table } from './table.ts';

const WORDS: Record<Meaning, RegExp> = {
  traces: /(traces?|waveforms?|waves?|samples|power|leakages?)\b/g,
  inputs: /(inputs?|text ?ins?|plain ?texts?|\bplains?|\bpts?|\bptxts?|messages?)\b|^in$/g,
  outputs: /(outputs?|text ?outs?|cipher ?texts?|\bciphers?|\bcts?|\bctxts?)\b|^out$/g,
  groups: /(groups?|tvla set index)\b(?! \d)/g,
  lengths: /^lengths$/g,
  keys: /(key ?list|keys?)\b/g,
  other: /\b(labels?|masks?|ids?|(?<!set )index|indices|times?|timestamps?|rates?|counts?)$/g,
};

/** What comes before a word that only describes the table, as in `traces_fixed_key` or `plaintexts_500_traces`. */
const DESCRIBING = /\b(fixed|random|known|unknown|variable|same|with|without|no|for|per|of|\d+( k)?) $/;

function wordsOf(name: string): string {
  return name
    .slice(-200)
    .replace(/\.[a-z][a-z\d]{1,4}$/i, '')
    .replace(/\dpts\b/gi, '')
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})|(\p{L})(\d)|(\d)(\p{L})/gu, '$1$3$5$7 $2$4$6$8')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .replace(/ (array|hex|bytes?)\s*$/, '')
    .trim();
}

export interface Naming {
  meaning: Meaning;
  /** The word ends the name, which says more than one within it: `power_traces` beside `trace_offsets`. */
  isAtEnd: boolean;
}

/** The word may stand anywhere in the name. Of several, it is the last that does not just describe another. */
export function readName(name: string): Naming | undefined {
  const words = wordsOf(baseName(name));
  // In `traces/17`, the group says what its members are.
  if (name.includes('/') && /^[\d ]*$/.test(words) && !baseName(name).includes('.'))
    return readName(name.slice(0, name.lastIndexOf('/')));
  const found = Object.entries(WORDS).flatMap(([meaning, pattern]) =>
    Array.from(words.matchAll(pattern), ({ index, 0: word }) => {
      const isAtEnd = index + word.length === words.length;
      const describes = DESCRIBING.test(words.slice(0, index)) || (meaning === 'keys' && !isAtEnd);
      return { meaning: meaning as Meaning, isAtEnd, index, describes };
    }),
  );
  return found.sort((a, b) => Number(a.describes) - Number(b.describes) || b.index - a.index)[0];
}

export const meaningOfName = (name: string): Meaning | undefined => readName(name)?.meaning;

export const meaningOf = ({ name, meaning }: Table): Meaning | undefined => meaning ?? meaningOfName(name);

/** So that `trace2` comes before `trace10`. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;
