import { type ReactNode, useEffect } from 'react';
import './reference.css';

interface Props {
  label: string;
  pages: { href: string; title: string }[];
  /** The `href` of the one that `children` shows. */
  current: string;
  children: ReactNode;
}

/** One page of several, with the list of them at its side. */
export function Booklet({ label, pages, current, children }: Props): ReactNode {
  useEffect(() => {
    scrollTo(0, 0);
  }, [current]);
  return (
    <div className="reference">
      <nav aria-label={label}>
        {pages.map(({ href, title }) => (
          <a key={href} href={href} aria-current={href === current ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      {children}
    </div>
  );
}
