import { useSyncExternalStore } from 'react';

/** A value of the whole page, which components follow with `useObserved`. */
export class Observed<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: Value) {}

  readonly get = (): Value => this.value;

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Settles when the value is next set. */
  change(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.subscribe(() => {
        stop();
        resolve();
      });
    });
  }
}

export function useObserved<Value>({ subscribe, get }: Observed<Value>): Value {
  return useSyncExternalStore(subscribe, get);
}
