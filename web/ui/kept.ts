// A screen's state lives here, by name, so that it outlasts the components that show it.
import { useLayoutEffect, useSyncExternalStore } from 'react';
import type * as z from 'zod/mini';
import { attempt, type Attempted } from './attempt.ts';

/** A new value; or, for work that ends later, a function of the value at that time. */
export type Change<Value> = Value | ((before: Value) => Value);

/** A value that tells its listeners when it changes. */
export class Cell<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: Value) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly set = (change: Change<Value>): void => {
    this.value = change instanceof Function ? change(this.value) : change;
    for (const listener of this.listeners) listener();
  };
}

export type State<Value> = [Value, (change: Change<Value>) => void];

export function useCell<Value>(cell: Cell<Value>): State<Value> {
  return [useSyncExternalStore(cell.subscribe, () => cell.value), cell.set];
}

const cells = new Map<string, unknown>();

function cellNamed<Value>(name: string, make: () => Cell<Value>): Cell<Value> {
  if (!cells.has(name)) cells.set(name, make());
  return cells.get(name) as Cell<Value>;
}

/** Like `useState`, but it outlasts its page, though not a reload. The user's traces are kept so, and never stored. */
export function useKept<Value>(name: string, initial: Value): State<Value> {
  return useCell(cellNamed(name, () => new Cell(initial)));
}

const TYPED_VERSION = 1;

/** For state that a module owns. Storage may be blocked or full. The value then lasts as long as any other that is kept. */
export function typedCell<Value>(
  name: string,
  schema: { parse: (stored: unknown) => Value },
  initial: Value,
): Cell<Value> {
  const key = `leaklab-${name}`;
  const stored = attempt(() => {
    const { version, value } = JSON.parse(sessionStorage.getItem(key) ?? '') as Record<string, unknown>;
    return version === TYPED_VERSION ? schema.parse(value) : initial;
  });
  const cell = new Cell(stored.error ? initial : (stored.value as Value));
  cell.subscribe(() => {
    attempt(() => sessionStorage.setItem(key, JSON.stringify({ version: TYPED_VERSION, value: cell.value })));
  });
  return cell;
}

/** Like `useKept`, for what the user typed or chose: it is JSON, and outlasts a reload of its tab too. */
export function useTyped<Value>(name: string, schema: z.ZodMiniType<Value>, initial: Value): State<Value> {
  return useCell(cellNamed(name, () => typedCell(name, schema, initial)));
}

/** All that a result depends on. They are compared by identity, so give settings as their JSON. */
export type Inputs = readonly unknown[];

const latest = new Map<string, { inputs: Inputs; made: Attempted<unknown> }>();
const shown = new Map<string, unknown>();

function madeFrom<Value>(name: string, inputs: Inputs, make: () => Value): Attempted<Value> {
  const before = latest.get(name);
  const isSame =
    before?.inputs.length === inputs.length && inputs.every((each, at) => Object.is(each, before.inputs[at]));
  if (isSame) return before.made as Attempted<Value>;
  const made = attempt(make);
  latest.set(name, { inputs, made });
  return made;
}

/**
 * What `make` gives for these inputs, or what it throws. It is the same object until an input changes,
 * wherever the user goes meanwhile. Then it is dropped, and its `cancel` is called if it has one.
 */
export function useMade<Value>(name: string, inputs: Inputs, make: () => Value): Attempted<Value> {
  const made = madeFrom(name, inputs, make);
  useLayoutEffect(() => {
    const before = shown.get(name) as { cancel?: () => void } | undefined;
    shown.set(name, made.value);
    if (before !== made.value) before?.cancel?.();
  }, [name, made]);
  return made;
}

/** Like `useKept`, but it goes back to `initial` when an input changes. What is set for earlier inputs is never seen. */
export function useTied<Value>(name: string, inputs: Inputs, initial: Value): State<Value> {
  return useCell(useMade(name, inputs, () => new Cell(initial)).value as Cell<Value>);
}

/** Whether `useMade` holds it, so that the user can come back to it. */
export function isKept(value: unknown): boolean {
  return [...shown.values()].includes(value);
}
