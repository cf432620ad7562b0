/** What some work gave, or why it gave nothing. */
export interface Attempted<Value> {
  value?: Value;
  error?: unknown;
}

/** What `make` gives, or what it throws. */
export function attempt<Value>(make: () => Value): Attempted<Value> {
  try {
    return { value: make() };
  } catch (error) {
    return { error };
  }
}
