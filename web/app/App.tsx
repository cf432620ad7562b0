import { Component, type ComponentType, lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { Home } from '../home/Home.tsx';
import { Search, SearchButton } from '../search/Search.tsx';
import { Problem } from '../ui/fields.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { useRoute } from '../ui/route.ts';
import { setTheme, useTheme } from '../ui/theme.ts';
import { Menu } from './Menu.tsx';
import './app.css';

const Papers = lazy(() => import('../papers/Papers.tsx'));

const PAGES = new Map<string, ComponentType<{ rest: string }>>([
  ['course', lazy(() => import('../home/CoursePage.tsx'))],
  ['playground', lazy(() => import('../playground/Playground.tsx'))],
  ['workshop', lazy(() => import('../workshop/Workshop.tsx'))],
  ['lesson', lazy(() => import('../lesson/LessonPage.tsx'))],
  ['own', lazy(() => import('../own/Own.tsx'))],
  ['matrix', lazy(() => import('../matrix/Matrix.tsx'))],
  ['game', lazy(() => import('../game/GamePage.tsx'))],
  ['papers', Papers],
  ['tables', ({ rest }) => <Papers rest={rest && `${rest}/figures`} />],
  ['teach', lazy(() => import('../teach/Teach.tsx'))],
  ['present', lazy(() => import('../present/Present.tsx'))],
  ['data', lazy(() => import('../storage/Data.tsx'))],
  ['challenges', lazy(() => import('../challenges/Challenges.tsx'))],
  ['assignments', lazy(() => import('../assignments/Assignments.tsx'))],
  ['hand-in', lazy(() => import('../assignments/HandIn.tsx'))],
  ['reference', lazy(() => import('../reference/Reference.tsx'))],
]);

/** A page that fails, say because part of it could not be fetched, leaves the rest of the app standing. */
class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="stack narrow">
        <h1>This page could not be shown</h1>
        <Problem error={this.state.error} />
        <p>Reloading may help. Your progress, your notebook and your drafts are kept.</p>
      </div>
    );
  }
}

function pageFor(page: string, rest: string): ReactNode {
  const Page = PAGES.get(page);
  if (Page) return <Page rest={rest} />;
  return page === '' ? <Home /> : <NotFound />;
}

export function App(): ReactNode {
  const { page, rest } = useRoute();
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    scrollTo(0, 0);
  }, [page]);

  return (
    <>
      <header className="masthead">
        <button className="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <a className="wordmark" href="#/">
          <img src="./icon.svg" alt="" width={26} height={26} />
          <span>LeakLab</span>
        </a>
        <Menu page={page} />
        <SearchButton />
        <button
          className="theme"
          aria-label={`Use the ${other} theme`}
          title={`Use the ${other} theme`}
          onClick={() => setTheme(other)}
        >
          <svg viewBox="0 0 16 16" width={16} height={16} aria-hidden>
            <circle cx={8} cy={8} r={6.5} fill="none" stroke="currentColor" strokeWidth={1.5} />
            <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
          </svg>
        </button>
      </header>
      <Search />
      <main ref={main} tabIndex={-1}>
        <Boundary key={page}>
          <Suspense fallback={<p className="muted">Loading…</p>}>{pageFor(page, rest)}</Suspense>
        </Boundary>
      </main>
      <footer className="colophon muted">
        Traces come from real firmware on an emulated Cortex-M. Its cycles and its leakage are modelled, and
        are not fitted to any chip. Nothing leaves your browser. <a href="./licence.txt">GPL-2.0</a>, built on{' '}
        <a href="./third-party.txt">Unicorn and others</a>.
      </footer>
    </>
  );
}
