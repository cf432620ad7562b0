import { type ReactNode, useCallback } from 'react';
import type { Sheet } from '../../lab/evaluation/matrix/sheet.ts';
import { keptSheet } from '../../lab/running/kept/kept.ts';
import { Problem } from '../ui/fields.tsx';
import { useLoaded } from '../ui/useLoaded.ts';
import { Campaigns } from './Campaigns.tsx';
import { Cells } from './Cells.tsx';
import './matrix.css';

/** One system's attacks and campaigns, with the results that were kept. */
export default function SheetView({ sheet }: { sheet: Sheet }): ReactNode {
  const { value: kept, error } = useLoaded(useCallback(() => keptSheet(sheet.name), [sheet]));
  if (!kept) return <Problem error={error} />;
  return (
    <div className="stack sheet">
      <Cells sheet={sheet} kept={kept.cells} />
      {sheet.campaigns && (
        <Campaigns name={sheet.name} title={sheet.title} kept={kept.campaigns} {...sheet.campaigns} />
      )}
    </div>
  );
}
