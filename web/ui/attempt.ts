/** What `make` gives, or what it throws. */
export function attempt<Value>(make: () => Value): { value?: Value; error?: unknown } {
  try {
    return { value: make() };
  } catch (error) {
    return { error };
  }
}
