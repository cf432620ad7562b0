import type { ReactNode } from 'react';
import { useTitle } from '../ui/route.ts';
import { CourseMap } from './CourseMap.tsx';

export default function CoursePage(): ReactNode {
  useTitle('The course');
  return <CourseMap level={1} />;
}
