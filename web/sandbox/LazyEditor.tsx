import { lazy, type ReactNode, Suspense } from 'react';
import type { EditorProps } from './PredictionEditor.tsx';

const PredictionEditor = lazy(() => import('./PredictionEditor.tsx'));

/** The editor is large, so it is fetched only when it is first shown. */
export function LazyEditor(props: EditorProps): ReactNode {
  return (
    <Suspense fallback={<p className="muted">Loading the editor…</p>}>
      <PredictionEditor {...props} />
    </Suspense>
  );
}
