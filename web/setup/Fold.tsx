import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { useTyped } from '../ui/kept.ts';

interface Props {
  /** With the title, it tells this fold from all others. */
  place: string;
  title: string;
  /** What its fields now hold, so that nothing is hidden while it is shut. */
  values: string;
  isWide?: boolean;
  children: ReactNode;
}

/** Settings that few runs need. It stays as the user left it, until the tab is closed. */
export function Fold({ place, title, values, isWide, children }: Props): ReactNode {
  const [isOpen, setOpen] = useTyped(`fold ${title} of ${place}`, z.boolean(), false);
  return (
    <details
      className={isWide ? 'fold wide' : 'fold'}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <strong>{title}</strong> <span>{values}</span>
      </summary>
      <div className="fold-fields">{children}</div>
    </details>
  );
}
