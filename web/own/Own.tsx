import { lazy, type ReactNode } from 'react';
import { NotFound } from '../ui/NotFound.tsx';
import '../ui/workbench.css';
import './own.css';

const TABS = [
  {
    name: 'traces',
    label: 'Your traces',
    Page: lazy(() => import('./traces/Traces.tsx')),
  },
  {
    name: 'firmware',
    label: 'Your firmware',
    Page: lazy(() => import('./firmware/Firmware.tsx')),
  },
];

export default function Own({ rest }: { rest: string }): ReactNode {
  const shown = TABS.find(({ name }) => name === (rest || 'traces'));
  if (!shown) return <NotFound />;
  return (
    <div className="stack">
      <nav className="row" aria-label="Your files">
        {TABS.map(({ name, label }) => (
          <a
            key={name}
            className="button"
            href={`#/own/${name}`}
            aria-current={name === shown.name ? 'page' : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <shown.Page />
    </div>
  );
}
