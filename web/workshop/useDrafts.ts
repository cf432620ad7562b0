// The drafts as the page shows them. A change counts at once and is in the tab's own storage at once, so that a reload
// loses no key press. It leaves there when the browser's lasting storage has it.
import { useEffect, useMemo } from 'react';
import * as z from 'zod/mini';
import type { Setup } from '../../lab/core/setup.ts';
import { deleteDraft, type Draft, draftSchema, listDrafts, saveDraft } from '../storage/drafts.ts';
import { Cell, typedCell, useCell } from '../ui/kept.ts';
import { replaceRoute } from '../ui/route.ts';

/** `ancestors` are the versions of it that may be in storage, by their `changedAt`. */
const unsavedSchema = z.array(z.object({ draft: draftSchema, ancestors: z.array(z.number()) }));
type Unsaved = z.output<typeof unsavedSchema>[number];

const stored = new Cell<Draft[] | undefined>(undefined);
const unsaved = typedCell<Unsaved[]>('unsaved drafts', unsavedSchema, []);
const problem = new Cell<unknown>(undefined);

/** Storage is asked one thing at a time, so that no answer is older than one before it. */
let turn = Promise.resolve();

function inTurn(work: () => Promise<void>): void {
  turn = turn.then(work).catch((error: unknown) => {
    stored.set((drafts) => drafts ?? []);
    problem.set(error);
  });
}

export const draftAddress = (id: string): string => `#/workshop/draft/${id}`;

function changeUnsaved(id: string, change: (before: Unsaved) => Unsaved | []): void {
  unsaved.set((all) => all.flatMap((each) => (each.draft.id === id ? change(each) : each)));
}

async function saveOne({ draft, ancestors }: Unsaved): Promise<void> {
  const { changedAt } = draft;
  changeUnsaved(draft.id, (now) => ({ ...now, ancestors: [...new Set([...ancestors, changedAt])] }));
  const id = await saveDraft(draft, ancestors);
  const saved = { ...draft, id };
  stored.set((drafts) => drafts && [saved, ...drafts.filter((other) => other.id !== id)]);
  if (id !== draft.id && location.hash === draftAddress(draft.id)) replaceRoute(draftAddress(id));
  changeUnsaved(draft.id, (now) =>
    now.draft.changedAt === changedAt ? [] : { draft: { ...now.draft, id }, ancestors: [changedAt] },
  );
  problem.set(undefined);
  if (id !== draft.id) await load();
}

async function saveAll(): Promise<void> {
  for (let [next] = unsaved.value; next; [next] = unsaved.value) await saveOne(next);
}

async function load(): Promise<void> {
  stored.set(await listDrafts((message) => problem.set(new Error(message))));
}

/** Keeps the draft with this set-up, whether it is new or not. */
export function keepDraft(before: Draft, setup: Setup): void {
  const draft = { ...before, setup, changedAt: Math.max(Date.now(), before.changedAt + 1) };
  const { ancestors = [before.changedAt] } = unsaved.value.find((each) => each.draft.id === draft.id) ?? {};
  unsaved.set((all) => [{ draft, ancestors }, ...all.filter((each) => each.draft.id !== draft.id)]);
  inTurn(saveAll);
}

export function discardDraft({ id }: Draft): void {
  changeUnsaved(id, () => []);
  const drop = (): void => stored.set((drafts) => drafts?.filter((other) => other.id !== id));
  drop();
  inTurn(() => deleteDraft(id).then(drop));
}

/** The last changed first. There are none until storage has answered. */
export function useDrafts(): { drafts?: Draft[]; error: unknown } {
  useEffect(() => {
    // Another tab or a backup may have changed them.
    const refresh = (): void => inTurn(() => load().then(saveAll));
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);
  const [inStorage] = useCell(stored);
  const [inTab] = useCell(unsaved);
  const drafts = useMemo(() => {
    const changed = inTab.map(({ draft }) => draft);
    const others = inStorage?.filter(({ id }) => !changed.some((draft) => draft.id === id));
    return others && [...changed, ...others].sort((a, b) => b.changedAt - a.changedAt);
  }, [inStorage, inTab]);
  return { drafts, error: useCell(problem)[0] };
}
