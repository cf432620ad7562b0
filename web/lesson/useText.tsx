import type { MDXContent } from 'mdx/types.js';
import { type ReactNode, useCallback } from 'react';
import type { ListedLesson } from '../../lessons/course.ts';
import { COMPONENTS, Showing } from '../prose/prose.tsx';
import { useLoaded } from '../ui/useLoaded.ts';

const texts = import.meta.glob<MDXContent>('../../lessons/*/text.mdx', { import: 'default' });

/** `prose` draws one section of one page of the lesson's text, once that has come. */
export function useText({ folder }: ListedLesson): {
  prose?: (page: string, section: 'text' | 'why') => ReactNode;
  error?: unknown;
} {
  const { value: Text, error } = useLoaded(
    useCallback(async () => texts[`../../lessons/${folder}/text.mdx`]?.(), [folder]),
  );
  if (!Text) return { error };
  return {
    prose: (page, section) => (
      <Showing value={{ page, section }}>
        <div className="prose">
          <Text components={COMPONENTS} />
        </div>
      </Showing>
    ),
  };
}
