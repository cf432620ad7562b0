// Reads a lesson's text.mdx for the tests of the course's rules.
import { readFileSync } from 'node:fs';

/** A step's text and its why should come to about 200. */
export const MOST_WORDS = 240;

export const textOf = ({ folder }) => readFileSync(`lessons/${folder}/text.mdx`, 'utf8');

/** The body of each <Page> or <Why>, by its id. */
export function sectionsIn(text, tag) {
  const sections = text.matchAll(new RegExp(`<${tag} id="(.*?)">(.*?)</${tag}>`, 'gs'));
  return new Map([...sections].map(([, id, body]) => [id, body]));
}

const NOT_PROSE = /```.*?```|\$\$.*?\$\$|\$.*?\$|<\/?[A-Z](?:"[^"]*"|\{[^}]*\}|[^>"{])*>/gs;

/** Listings, formulas and the attributes of a picture or an excerpt are not counted. */
export function wordsInStep(text, id) {
  const both = ['Page', 'Why'].map((tag) => sectionsIn(text, tag).get(id)).join(' ');
  return both.replace(NOT_PROSE, ' ').match(/[a-z]\S*/gi).length;
}

/** A script is no such code: it shows the attack, and not what is attacked. */
export const showsFirmware = (lesson) =>
  textOf(lesson).includes('<Excerpt') || lesson.steps.some(({ task }) => task.kind === 'c');
