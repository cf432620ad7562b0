import type { ReactNode } from 'react';

interface Props {
  label: string;
  /** A tab's address is `#/PAGE/NAME`. */
  page: string;
  tabs: { name: string; title: string }[];
  current: string;
}

export function Tabs({ label, page, tabs, current }: Props): ReactNode {
  return (
    <nav className="row" aria-label={label}>
      {tabs.map(({ name, title }) => (
        <a
          key={name}
          className="button"
          href={`#/${page}/${name}`}
          aria-current={name === current ? 'page' : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}
