import type { ReactNode } from 'react';
import { useTitle } from './route.ts';

export function NotFound(): ReactNode {
  useTitle('No such page');
  return (
    <div className="stack narrow">
      <h1>There is no such page</h1>
      <p>
        The link may be mistyped, or from a newer LeakLab. <a href="#/">Go to the course</a>.
      </p>
    </div>
  );
}
