// The search's index. It is loaded when the search is first opened.
import MiniSearch, { type SearchOptions } from 'minisearch';
import { itemAt } from '../../common/arrays.ts';
import { ENTRIES, type Entry, type Kind } from './entries.ts';

const MOST_RESULTS = 30;

/** So that "what is a mask" finds what "mask" does. */
const SMALL_WORDS = new Set('a an and are do does how i in is it of on the to what'.split(' '));

/** Where the words match equally well, a whole lesson or a definition helps more than one step. */
const WEIGHTS: Partial<Record<Kind, number>> = {
  Lesson: 1.5,
  Term: 1.3,
  Page: 1.3,
  Step: 0.5,
  Challenge: 0.7,
};

function plainWord(word: string): string | null {
  const plain = word.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return SMALL_WORDS.has(plain) ? null : plain;
}

/** "S-box" and "P-256" are also typed without their hyphens. */
const joinedWords = (title: string): string[] =>
  title.match(/\w+(-\w+)+/g)?.map((word) => word.replaceAll('-', '')) ?? [];

const index = new MiniSearch({
  fields: ['title', 'names', 'summary', 'text'],
  tokenize: (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  processTerm: plainWord,
  searchOptions: {
    combineWith: 'AND',
    prefix: (word) => !/^\d+$/.test(word),
    boost: { title: 8, names: 4, text: 0.5 },
    boostDocument: (id: number) => WEIGHTS[itemAt(ENTRIES, id).kind] ?? 1,
  },
});
index.addAll(
  ENTRIES.map((entry, id) => ({ ...entry, id, names: [entry.names, ...joinedWords(entry.title)].join(' ') })),
);

/** Two swapped letters count as two edits. */
const editsAllowed = ({ length }: string): number | false => (length > 4 ? 2 : length > 2 && 1);

/** Each is tried only if those before it find nothing: all the words as typed, all with typos, and then any. */
const WAYS: SearchOptions[] = [{}, { fuzzy: editsAllowed }, { combineWith: 'OR' }];

/** The best first. */
export function find(query: string): Entry[] {
  for (const way of WAYS) {
    const results = index.search(query, way);
    if (results.length > 0)
      return results.slice(0, MOST_RESULTS).map(({ id }) => itemAt(ENTRIES, id as number));
  }
  return [];
}
