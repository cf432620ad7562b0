import { lazy, type ReactNode } from 'react';
import { NotFound } from '../ui/NotFound.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import '../ui/workbench.css';
import './own.css';

const TABS = [
  {
    name: 'traces',
    title: 'Your traces',
    Page: lazy(() => import('./traces/Traces.tsx')),
  },
  {
    name: 'firmware',
    title: 'Your firmware',
    Page: lazy(() => import('./firmware/Firmware.tsx')),
  },
];

export default function Own({ rest }: { rest: string }): ReactNode {
  const shown = TABS.find(({ name }) => name === (rest || 'traces'));
  if (!shown) return <NotFound />;
  return (
    <div className="stack">
      <Tabs label="Your files" page="own" tabs={TABS} current={shown.name} />
      <shown.Page />
    </div>
  );
}
