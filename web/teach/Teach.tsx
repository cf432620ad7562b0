import type { ReactNode } from 'react';
import Plans from '../../lessons/teaching/plans.mdx';
import { COMPONENTS } from '../prose/prose.tsx';
import { Booklet } from '../reference/Booklet.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { DeviceCheck } from './DeviceCheck.tsx';
import { Handout } from './Handout.tsx';
import { LessonGuides } from './LessonGuides.tsx';
import { Playlist } from './Playlist.tsx';
import { SavedRuns } from './SavedRuns.tsx';
import './teach.css';

function PlansPage(): ReactNode {
  return (
    <div className="prose plans">
      <p>
        There are no accounts and no server: give your class this site’s address. After one visit over HTTPS,
        it works without a network. For the steps in C, each browser must also keep the compiler, which the{' '}
        <a href="#/teach/check">device check</a> offers.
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

const LINKS = [
  ...PAGES.map(({ name, title }) => ({ href: `#/teach/${name}`, title })),
  { href: '#/teach/handout', title: 'Handouts' },
  { href: '#/assignments', title: 'Assignments' },
];

function InBooklet({ rest }: { rest: string }): ReactNode {
  const [name, ...more] = rest.split('/');
  const page = PAGES.find((each) => each.name === (name || 'plans'));
  useTitle(page?.title ?? 'Teach');
  if (!page) return <NotFound />;
  return (
    <Booklet label="Teaching" pages={LINKS} current={`#/teach/${page.name}`}>
      <article className="stack">
        <h1>{page.title}</h1>
        <page.Page rest={more.join('/')} />
      </article>
    </Booklet>
  );
}

export default function Teach({ rest }: { rest: string }): ReactNode {
  const [name, ...more] = rest.split('/');
  return name === 'handout' ? <Handout rest={more.join('/')} /> : <InBooklet rest={rest} />;
}
