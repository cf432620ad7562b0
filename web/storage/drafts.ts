// The workshop's drafts. Each function rejects with a UserError if storage fails.
import * as z from 'zod/mini';
import { hasCode, parseSetup } from '../../lab/core/setup.ts';
import { askToLast } from './lasting.ts';
import { newEntryId } from './notebook.ts';
import { type Report, Store } from './store.ts';

export const draftSchema = z.object({
  id: z.string(),
  /** In milliseconds, as from Date.now(). A copy of a draft was begun when the draft was. */
  begunAt: z.number(),
  changedAt: z.number(),
  /** Its last device has the code. */
  setup: z
    .pipe(z.unknown(), z.transform(parseSetup))
    .check(z.refine(({ devices }) => devices.slice(-1).every(hasCode))),
});

export type Draft = z.output<typeof draftSchema>;

const store = new Store<Draft>({
  name: 'drafts',
  version: 1,
  describe: () => 'A draft',
  schema: draftSchema,
});

/** The last changed first. */
export async function listDrafts(report?: Report): Promise<Draft[]> {
  return (await store.list(report)).sort((a, b) => b.changedAt - a.changedAt);
}

export const deleteDraft = (id: string): Promise<void> => store.delete(id);

/**
 * It replaces only a version that it grew from: one whose `changedAt` is among `ancestors`. Beside any other, such as
 * another tab's, it is stored under a new id. It returns the id.
 */
export async function saveDraft(draft: Draft, ancestors: number[]): Promise<string> {
  askToLast();
  const { changedAt, setup } = await store.put(draft.id, draft, (stored, given) =>
    ancestors.includes(stored.changedAt) ? given : stored,
  );
  const isStored =
    changedAt === draft.changedAt && JSON.stringify(setup) === JSON.stringify(parseSetup(draft.setup));
  return isStored ? draft.id : saveDraft({ ...draft, id: newEntryId() }, []);
}

/** From a backup. False if the same work is here already. */
export async function restoreDraft(draft: Draft): Promise<boolean> {
  const text = JSON.stringify(draft.setup);
  if ((await listDrafts()).some(({ setup }) => JSON.stringify(setup) === text)) return false;
  await saveDraft(draft, []);
  return true;
}
