import type { MDXContent } from 'mdx/types.js';
import { type ReactNode, useEffect, useRef } from 'react';
import { GLOSSARY } from '../../lessons/reference/glossary.ts';
import { COMPONENTS } from '../prose/prose.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { useRoute, useTitle } from '../ui/route.ts';
import { Booklet } from './Booklet.tsx';

const texts = import.meta.glob<MDXContent>('../../lessons/reference/*.mdx', {
  eager: true,
  import: 'default',
});
const titles = import.meta.glob<string>('../../lessons/reference/*.mdx', { eager: true, import: 'title' });

/** `#/reference/glossary/NAME` opens it at that term. */
function Glossary(): ReactNode {
  const [, asked] = useRoute().rest.split('/');
  const marked = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The app has scrolled to the top by the next frame.
    const frame = requestAnimationFrame(() => {
      marked.current?.scrollIntoView({ block: 'center' });
      marked.current?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [asked]);
  const entries = Object.entries(GLOSSARY).toSorted(([, a], [, b]) => a.term.localeCompare(b.term));
  return (
    <>
      <h1>Glossary</h1>
      <dl className="glossary">
        {entries.map(([name, { term, definition }]) => (
          <div key={name} {...(name === asked && { ref: marked, tabIndex: -1, 'aria-current': true })}>
            <dt>{term}</dt>
            <dd>{definition}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

const PAGES = [
  { name: 'glossary', title: 'Glossary', content: <Glossary /> },
  ...Object.entries(texts).map(([path, Text]) => ({
    name: path.replace(/.*\/|\.mdx/g, ''),
    title: titles[path] ?? '',
    content: (
      <>
        <h1>{titles[path]}</h1>
        <Text components={COMPONENTS} />
      </>
    ),
  })),
];

const LINKS = PAGES.map(({ name, title }) => ({ href: `#/reference/${name}`, title }));

export default function Reference({ rest }: { rest: string }): ReactNode {
  const page = PAGES.find(({ name }) => name === (rest.split('/')[0] || 'glossary'));
  useTitle(page?.title ?? 'Reference');
  if (!page) return <NotFound />;
  return (
    <Booklet label="Reference" pages={LINKS} current={`#/reference/${page.name}`}>
      <article className="prose">{page.content}</article>
    </Booklet>
  );
}
