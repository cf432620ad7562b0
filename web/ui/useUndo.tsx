import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { Action } from './fields.tsx';
import { type State, useKept, useTyped } from './kept.ts';

interface Undo<Item> {
  /** `what` finishes the words "Undo the deletion of". */
  remember: (what: string, item: Item) => void;
  /** Nothing, until something has been deleted. */
  button: ReactNode;
}

type Deleted<Item> = { what: string; item: Item }[];

function undoOver<Item>(
  [deleted, setDeleted]: State<Deleted<Item>>,
  restore: (item: Item) => void,
): Undo<Item> {
  const last = deleted.at(-1);
  function undo(item: Item): void {
    setDeleted(deleted.slice(0, -1));
    restore(item);
  }
  return {
    remember: (what, item) => setDeleted((before) => [...before, { what, item }]),
    button: last && (
      <p className="undo wide muted">
        <Action once onClick={() => undo(last.item)}>
          Undo the deletion
        </Action>{' '}
        of {last.what}
      </p>
    ),
  };
}

/** Keeps all that is deleted from one place, and offers it back, the latest first. Like the user's files, it lasts until a reload. */
export function useUndo<Item>(name: string, restore: (item: Item) => void): Undo<Item> {
  return undoOver(useKept<Deleted<Item>>(`deleted ${name}`, []), restore);
}

/** The same for what is JSON, which outlasts a reload too. */
export function useTypedUndo<Item>(
  name: string,
  schema: z.ZodMiniType<Item>,
  restore: (item: Item) => void,
): Undo<Item> {
  const deletedSchema = z.array(z.object({ what: z.string(), item: schema }));
  return undoOver(useTyped(`deleted ${name}`, deletedSchema, []), restore);
}

/** The same for a list, in which an item goes back to its place. */
export function useRemoval<Item>(
  name: string,
  schema: z.ZodMiniType<Item>,
  items: Item[],
  onChange: (items: Item[]) => void,
): { remove: (index: number, what: string) => void; button: ReactNode } {
  const removalSchema = z.object({ index: z.number(), removed: z.array(schema) });
  const { remember, button } = useTypedUndo(name, removalSchema, ({ index, removed }) =>
    onChange(items.toSpliced(index, 0, ...removed)),
  );
  function remove(index: number, what: string): void {
    remember(what, { index, removed: items.slice(index, index + 1) });
    onChange(items.toSpliced(index, 1));
  }
  return { remove, button };
}
