import { lazyEditor } from './lazy.tsx';

export const LazyCEditor = lazyEditor(() => import('./CEditor.tsx'));
