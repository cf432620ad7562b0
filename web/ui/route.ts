// Addresses live in the fragment, so that any file host can serve the app, from any folder.
import { useEffect, useSyncExternalStore } from 'react';

function subscribe(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** `#/lesson/a/b` is the page `lesson`, and the rest `a/b`. */
export function useRoute(): { page: string; rest: string } {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, page = '', ...rest] = hash.split('/');
  return { page, rest: rest.join('/') };
}

/** Changes the address without a new entry in the history. */
export function replaceRoute(hash: string): void {
  history.replaceState(null, '', hash);
  dispatchEvent(new Event('hashchange'));
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · LeakLab`;
  }, [title]);
}
