import { findNamed } from '../common/named.ts';
import type { Lesson } from './lesson.ts';

export interface ListedLesson extends Lesson {
  number: number;
  /** Its folder's name, less the number. */
  name: string;
  folder: string;
}

const descriptors = import.meta.glob<Lesson>('./*/steps.ts', { eager: true, import: 'lesson' });

export const LESSONS: ListedLesson[] = Object.entries(descriptors)
  .map(([path, lesson]) => {
    const [, folder = '', number = '', name = ''] = /\/((\d+)-(.+))\//.exec(path) ?? [];
    return { ...lesson, folder, number: Number(number), name };
  })
  .sort((a, b) => a.number - b.number);

export const COURSE = [...new Set(LESSONS.map(({ part }) => part))].map((part) => ({
  part,
  lessons: LESSONS.filter((lesson) => lesson.part === part),
}));

/** By its name, its number or its folder. */
export function findLesson(name: string): ListedLesson {
  return (
    LESSONS.find(({ number, folder }) => number === Number(name) || folder === name) ??
    findNamed(LESSONS, name, 'lesson')
  );
}
