import type { ListedLesson } from '../course.ts';
import type { Guide } from '../lesson.ts';

const guides = import.meta.glob<Guide>('../*/guide.ts', { eager: true, import: 'guide' });

export const guideOf = ({ folder }: ListedLesson): Guide | undefined => guides[`../${folder}/guide.ts`];
