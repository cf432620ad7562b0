// Each picture is a file in a folder for its subject, and goes by the file's name.
import type { ComponentType } from 'react';

const files = import.meta.glob<ComponentType>(['./*/[A-Z]*.tsx', '!./kit/*', '!./testing/*'], {
  import: 'default',
});

export const PICTURES = Object.entries(files).map(([path, load]) => ({
  name: path.replace(/.*\/|\.tsx/g, ''),
  load,
}));
