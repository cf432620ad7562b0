import type { ReactNode } from 'react';
import { SHEETS } from '../../lab/running/matrix/matrix.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { Tabs } from '../ui/Tabs.tsx';
import SheetView from './SheetView.tsx';
import './matrix.css';

export default function Matrix({ rest }: { rest: string }): ReactNode {
  const sheet = SHEETS.find(({ name }) => name === (rest || 'p256'));
  useTitle('Attacks against protections');
  if (!sheet) return <NotFound />;
  return (
    <div className="stack matrix">
      <h1>Attacks against protections</h1>
      <p>Each cell is a real attack on the emulator. It was run beforehand, and you can run it again here.</p>
      <Tabs label="Cryptosystems" page="matrix" tabs={SHEETS} current={sheet.name} />
      <SheetView key={sheet.name} sheet={sheet} />
    </div>
  );
}
