import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';

/** An editor is large, so it is fetched only when it is first shown. */
export function lazyEditor<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): (props: Props) => ReactNode {
  const Loaded = lazy(load) as ComponentType<Props>;
  return function LazyEditor(props) {
    return (
      <Suspense fallback={<p className="muted">Loading the editor…</p>}>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
