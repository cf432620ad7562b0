import { type ReactNode, useEffect } from 'react';
import Plans from '../../lessons/teaching/plans.mdx';
import { NotFound } from '../app/NotFound.tsx';
import { useTitle } from '../app/route.ts';
import { COMPONENTS } from '../lesson/prose.tsx';
import { DeviceCheck } from './DeviceCheck.tsx';
import { LessonGuides } from './LessonGuides.tsx';
import { Playlist } from './Playlist.tsx';
import { SavedRuns } from './SavedRuns.tsx';
import '../reference/reference.css';
import './teach.css';

function PlansPage(): ReactNode {
  return (
    <div className="prose plans">
      <p>
        There are no accounts and no server: give your class this site’s address. After one visit over HTTPS,
        it works without a network.
      </p>
      <Plans components={COMPONENTS} />
    </div>
  );
}

const PAGES: { name: string; title: string; Page: (props: { rest: string }) => ReactNode }[] = [
  { name: 'plans', title: 'Plans', Page: PlansPage },
  { name: 'lessons', title: 'Notes on each lesson', Page: LessonGuides },
  { name: 'playlist', title: 'Playlists', Page: Playlist },
  { name: 'runs', title: 'Saved runs', Page: SavedRuns },
  { name: 'check', title: 'Device check', Page: DeviceCheck },
];

export function Teach({ rest }: { rest: string }): ReactNode {
  const [name, ...more] = rest.split('/');
  const page = PAGES.find((each) => each.name === (name || 'plans'));
  useTitle(page?.title ?? 'Teach');
  useEffect(() => {
    scrollTo(0, 0);
  }, [page]);
  if (!page) return <NotFound />;
  return (
    <div className="reference">
      <nav aria-label="Teaching">
        {PAGES.map((each) => (
          <a key={each.name} href={`#/teach/${each.name}`} aria-current={each === page ? 'page' : undefined}>
            {each.title}
          </a>
        ))}
        <a href="#/assignments">Assignments</a>
      </nav>
      <article className="stack">
        <h1>{page.title}</h1>
        <page.Page rest={more.join('/')} />
      </article>
    </div>
  );
}
