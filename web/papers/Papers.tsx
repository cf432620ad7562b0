import { type ReactNode, useEffect } from 'react';
import { PAPER_PAGES } from '../../lessons/papers/papers.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { PaperCards } from './PaperCards.tsx';
import { PaperView } from './PaperView.tsx';
import './papers.css';

function Overview(): ReactNode {
  useTitle('The five papers');
  return (
    <div className="stack paper">
      <header>
        <h1>The five papers</h1>
        <p>
          LeakLab builds the schemes of five papers as real firmware. Each page explains one, sets its figures
          beside ours, and shows which attacks break it and which do not.
        </p>
      </header>
      <PaperCards />
      <p className="muted">
        <a href="#/matrix">The matrix</a> has all their attacks in one place, with those on AES and on a PIN
        check.
      </p>
    </div>
  );
}

/** `rest` is a paper's name, and perhaps a part of its page. */
export default function Papers({ rest }: { rest: string }): ReactNode {
  const [name = '', part = 'idea'] = rest.split('/');
  useEffect(() => {
    scrollTo(0, 0);
  }, [rest]);
  if (name === '') return <Overview />;
  const page = PAPER_PAGES.find((each) => each.name === name);
  return page ? <PaperView key={name} page={page} part={part} /> : <NotFound />;
}
