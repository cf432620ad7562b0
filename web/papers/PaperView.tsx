// One paper's page. Its text is one MDX file, of which each part shows its own section.
import type { MDXContent } from 'mdx/types.js';
import { lazy, type ReactNode, Suspense } from 'react';
import { findNamed } from '../../common/named.ts';
import type { Paper } from '../../lab/evaluation/costs/paper.ts';
import { findSheet } from '../../lab/running/matrix/matrix.ts';
import { PAPERS } from '../../lab/running/tables/tables.ts';
import { findLesson } from '../../lessons/course.ts';
import type { PaperPage } from '../../lessons/papers/papers.ts';
import { COMPONENTS, Showing } from '../prose/prose.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { Beside } from './Beside.tsx';

const Tables = lazy(() => import('../tables/Tables.tsx'));
const SheetView = lazy(() => import('../matrix/SheetView.tsx'));
const Game = lazy(() => import('../game/Game.tsx'));

const texts = import.meta.glob<MDXContent>('../../lessons/papers/*.mdx', { eager: true, import: 'default' });

const PAPER_COMPONENTS = { ...COMPONENTS, Beside };

const PARTS = [
  { name: 'idea', title: 'The idea' },
  { name: 'figures', title: 'Its figures and ours' },
  { name: 'attacks', title: 'What breaks it' },
  { name: 'game', title: 'The game' },
  { name: 'contents', title: 'What is built' },
];

function Lessons({ names }: { names: string[] }): ReactNode {
  return (
    <>
      <h2>Its lessons</h2>
      <ul>
        {names.map(findLesson).map(({ name, number, title, summary }) => (
          <li key={name}>
            <a href={`#/lesson/${name}`}>
              Lesson {number}: {title}
            </a>
            . {summary}
          </li>
        ))}
      </ul>
    </>
  );
}

/** What a part has below its text. */
function Results({ page, paper, part }: { page: PaperPage; paper: Paper; part: string }): ReactNode {
  if (part === 'figures') return <Tables paper={paper} />;
  if (part === 'attacks') return page.sheets.map((name) => <SheetView key={name} sheet={findSheet(name)} />);
  return part === 'game' && <Game opponent={page.opponent} />;
}

export function PaperView({ page, part }: { page: PaperPage; part: string }): ReactNode {
  useTitle(page.title);
  const parts = PARTS.filter(({ name }) => name !== 'game' || page.opponent);
  const Text = texts[`../../lessons/papers/${page.name}.mdx`];
  if (!Text || !parts.some(({ name }) => name === part)) return <NotFound />;
  const paper = findNamed(PAPERS, page.name, 'paper');
  return (
    <div className="stack paper">
      <header>
        <a className="label" href="#/papers">
          The five papers
        </a>
        <h1>{page.title}</h1>
        <p className="muted">{paper.source}.</p>
      </header>
      <Tabs label="Parts of this page" page={`papers/${page.name}`} tabs={parts} current={part} />
      {part !== 'figures' && (
        <article className="prose">
          <Showing value={{ page: part, section: 'text' }}>
            <Text components={PAPER_COMPONENTS} />
          </Showing>
          {part === 'idea' && <Lessons names={page.lessons} />}
        </article>
      )}
      <Suspense fallback={<p className="muted">Loading…</p>}>
        <Results page={page} paper={paper} part={part} />
      </Suspense>
    </div>
  );
}
