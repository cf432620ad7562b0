// All that the search can find, made from the same lists as the screens are.
import { DEVICES } from '../../lab/catalogue.ts';
import { type Analysis, isAttack } from '../../lab/core/analysis.ts';
import type { Device } from '../../lab/core/device.ts';
import { DEFAULT_SETUP, type Setup } from '../../lab/core/setup.ts';
import { ANALYSES } from '../../lab/running/analyses.ts';
import { CHALLENGES } from '../../lessons/challenges/catalogue.ts';
import { LESSONS, type ListedLesson } from '../../lessons/course.ts';
import { PAPER_PAGES } from '../../lessons/papers/papers.ts';
import { RECAPS } from '../../lessons/recaps/recaps.ts';
import { GLOSSARY } from '../../lessons/reference/glossary.ts';
import { EXPERIMENTS } from '../playground/gallery/experiments.ts';
import { withAnalysis, withDevice } from '../setup/changes.ts';
import { playgroundAddress } from '../ui/address.ts';
import { GROUPS } from '../ui/screens.ts';

export type Kind =
  | 'Lesson'
  | 'Step'
  | 'Recap'
  | 'Experiment'
  | 'Term'
  | 'Attack'
  | 'Test'
  | 'Device'
  | 'Paper'
  | 'Challenge'
  | 'Page';

export interface Entry {
  kind: Kind;
  title: string;
  summary: string;
  href: string;
  /** Other names for it, and more of its text. Both are searched, and neither is shown. */
  names?: string;
  text?: string;
}

const asSentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function entriesOfLesson({ number, name, title, summary, part, steps }: ListedLesson): Entry[] {
  const href = `#/lesson/${name}`;
  return [
    {
      kind: 'Lesson',
      title,
      summary: `Lesson ${number}. ${summary}`,
      href,
      names: `lesson ${number}`,
      text: part,
    },
    ...steps.map((step, index): Entry => ({
      kind: 'Step',
      title: step.title,
      summary: `Step ${index + 1} of “${title}”`,
      href: `${href}/${step.id}`,
      text: `${step.prediction?.question ?? ''} ${step.task.prompt}`,
    })),
  ];
}

const ONE_DEVICE: Setup = { ...DEFAULT_SETUP, devices: DEFAULT_SETUP.devices.slice(0, 1) };

/** An attack opens on a device that it breaks, and a test on the first that it fits. */
function entryOfAnalysis(analysis: Analysis): Entry {
  const { name, title, summary, fits } = analysis;
  const { device, switches = {} } = isAttack(analysis)
    ? analysis.breaks
    : { device: (DEVICES.find(fits) as Device).name };
  return {
    kind: isAttack(analysis) ? 'Attack' : 'Test',
    title,
    summary: asSentence(summary),
    href: playgroundAddress(withAnalysis({ ...DEFAULT_SETUP, devices: [{ name: device, switches }] }, name)),
    names: name,
    text: device,
  };
}

/** A device opens with the attack that is usual for it. */
function entryOfDevice({ name, title, summary, protection }: Device): Entry {
  const href = playgroundAddress(withDevice(ONE_DEVICE, 0, name));
  return { kind: 'Device', title, summary: asSentence(summary), href, names: name, text: protection ?? '' };
}

export const ENTRIES: Entry[] = [
  ...LESSONS.flatMap(entriesOfLesson),
  ...Object.entries(GLOSSARY).map(([name, { term, definition }]): Entry => ({
    kind: 'Term',
    title: term,
    summary: definition,
    href: `#/reference/glossary/${name}`,
    names: name,
  })),
  ...RECAPS.map(({ name, title, part }): Entry => ({
    kind: 'Recap',
    title,
    summary: `The recap at the end of “${part}”`,
    href: `#/lesson/${name}`,
  })),
  ...EXPERIMENTS.map(({ question, promise, setup }): Entry => ({
    kind: 'Experiment',
    title: question,
    summary: promise,
    href: playgroundAddress(setup),
  })),
  ...ANALYSES.map(entryOfAnalysis),
  ...DEVICES.map(entryOfDevice),
  ...PAPER_PAGES.map(({ name, title, question, sheets }): Entry => ({
    kind: 'Paper',
    title,
    summary: question,
    href: `#/papers/${name}`,
    text: sheets.join(' '),
  })),
  ...CHALLENGES.map(({ name, title, story }): Entry => ({
    kind: 'Challenge',
    title,
    summary: story,
    href: `#/challenges/${name}`,
  })),
  ...GROUPS.flatMap(({ title, screens }) =>
    screens.map((screen): Entry => ({ ...screen, kind: 'Page', text: title })),
  ),
];
