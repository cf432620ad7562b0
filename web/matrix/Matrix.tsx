import type { ReactNode } from 'react';
import { SHEETS } from '../../lab/running/matrix/matrix.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { Campaigns } from './Campaigns.tsx';
import { Cells } from './Cells.tsx';
import './matrix.css';

export default function Matrix({ rest }: { rest: string }): ReactNode {
  const sheet = SHEETS.find(({ name }) => name === (rest || 'p256'));
  useTitle('Attacks against protections');
  if (!sheet) return <NotFound />;
  return (
    <div className="stack matrix">
      <h1>Attacks against protections</h1>
      <p>No result here is stored. Each cell is a real attack on the emulator, made when you ask for it.</p>
      <Tabs label="Cryptosystems" page="matrix" tabs={SHEETS} current={sheet.name} />
      <div key={sheet.name} className="stack">
        <Cells sheet={sheet} />
        {sheet.campaigns && <Campaigns name={sheet.name} {...sheet.campaigns} />}
      </div>
    </div>
  );
}
