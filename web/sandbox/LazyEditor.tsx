import { lazyEditor } from '../editor/lazy.tsx';

export const LazyEditor = lazyEditor(() => import('./PredictionEditor.tsx'));
