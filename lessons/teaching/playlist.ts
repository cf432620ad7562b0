// What a lecturer shows, in order, as the last part of an address: see docs/reference/formats.md.
import { UserError } from '../../common/errors.ts';
import { decodeSetup, encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP, type Setup } from '../../lab/core/setup.ts';
import { LESSONS, type ListedLesson } from '../course.ts';
import type { Step } from '../lesson.ts';

const PLAYLIST_VERSION = 1;
export const MOST_SLIDES = 200;

/** A playlist to start from: a trace, an attack, a mask, and where that mask fails. */
export const SAMPLE_PLAYLIST = [
  'reading-a-trace.rounds',
  'dpa-and-cpa.model',
  'masking-hiding-and-tvla.masking',
  'masking-hiding-and-tvla.transitions',
];

export type Slide =
  | { kind: 'step'; lesson: ListedLesson; step: Step }
  | { kind: 'link'; setup: Setup }
  | { kind: 'saved'; id: string };

export const itemOf = (lesson: ListedLesson, step: Step): string => `${lesson.name}.${step.id}`;

/** For a link to the playground as it is pasted. A bare one stands for the set-up that the playground’s form starts with. */
export function itemOfLink(link: string): string {
  const setup = /#\/playground\/?$/.test(link)
    ? DEFAULT_SETUP
    : decodeSetup(link.split('#/playground/').at(-1) ?? '');
  return `link.${encodeSetup(setup)}`;
}

export const encodePlaylist = (items: string[]): string => `v${PLAYLIST_VERSION}/${items.join()}`;

/** Its items. Each is checked only when it is shown, so that one bad item does not stop a lecture. */
export function decodePlaylist(text: string): string[] {
  const [, version, list = ''] = /^v(\d+)\/([^?&]*)/.exec(text.replace(/%2C/gi, ',')) ?? [];
  if (version === undefined)
    throw new UserError('This is not the address of a playlist. Copy the whole link again.');
  if (Number(version) > PLAYLIST_VERSION)
    throw new UserError(
      `This playlist is of version ${version}, from a newer LeakLab. Reload the page, or update LeakLab.`,
    );
  const items = list
    .replace(/[.)>]+$/, '')
    .split(',')
    .filter(Boolean);
  if (items.length > MOST_SLIDES) throw new UserError(`A playlist may have at most ${MOST_SLIDES} slides.`);
  return items;
}

export function slideOf(item: string): Slide {
  const [name, id = ''] = item.split('.');
  if (name === 'link') return { kind: 'link', setup: decodeSetup(id) };
  if (name === 'saved') return { kind: 'saved', id };
  const lesson = LESSONS.find((each) => each.name === name);
  const step = lesson?.steps.find((each) => each.id === id);
  if (!lesson || !step) throw new UserError(`There is no step "${item.slice(0, 80)}" in this course.`);
  return { kind: 'step', lesson, step };
}
