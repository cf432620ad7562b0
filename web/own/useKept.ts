import { useCallback, useState } from 'react';

const kept = new Map<string, unknown>();

/** State that outlasts its page, though not the tab: the user's files are never stored. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (kept.has(name) ? (kept.get(name) as Value) : initial));
  const keep = useCallback(
    (changed: Value) => {
      kept.set(name, changed);
      setValue(changed);
    },
    [name],
  );
  return [value, keep];
}
