// The workshop's page. An address names a draft, or holds a set-up, which becomes a new draft at its first change.
import { type ReactNode, useCallback, useEffect } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { decodeSetup } from '../../lab/core/link.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import type { Draft } from '../storage/drafts.ts';
import { newEntryId } from '../storage/notebook.ts';
import { workshopAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { useMade, useTyped } from '../ui/kept.ts';
import { replaceRoute, useTitle } from '../ui/route.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { Desk } from './Desk.tsx';
import { DraftBar } from './DraftBar.tsx';
import { setupOn, type Start, startFrom } from './starts.ts';
import { draftAddress, keepDraft, useDrafts } from './useDrafts.ts';
import './workshop.css';

/** What a newcomer sees: a dozen lines, with a leak that one press finds. */
const FIRST_DEVICE = 'pin/early-exit';

type Opened = Omit<Start, 'setup'> & { draft: Draft };

/** A link or a backup may name what this release does not have. */
function checked(setup: Setup): Setup {
  analysisFor(setup);
  for (const entry of setup.devices) deviceOf(entry);
  return setup;
}

/** `rest` is a link, and may go on with the path of a file. */
async function openLink(rest: string): Promise<Opened> {
  const [link = '', ...path] = rest.split('/');
  const { setup, ...place } = await startFrom(checked(decodeSetup(link)), path.join('/') || undefined);
  const now = Date.now();
  return { ...place, draft: { id: newEntryId(), begunAt: now, changedAt: now, setup } };
}

function openDraft(id: string, drafts: Draft[]): Opened {
  const draft = drafts.find((each) => each.id === id);
  if (!draft)
    throw new UserError(
      'This browser has no such draft. The address of a draft works only where it was written: to give the code to someone, use the link under Share.',
    );
  checked(draft.setup);
  return { draft };
}

export default function Workshop({ rest }: { rest: string }): ReactNode {
  useTitle('Workshop');
  const { drafts, error: storageError } = useDrafts();
  const [lastId, setLastId] = useTyped('workshop draft', z.string(), '');
  const id = /^draft\/(.*)/.exec(rest)?.[1];
  const link = id === undefined ? rest : '';

  // It is the same until another address is opened, so that a result is still there after a look at another page.
  const { value: opening } = useMade('workshop link', [rest], () => (link ? openLink(link) : undefined));
  const linked = useLoaded(useCallback(() => Promise.resolve(opening), [opening]));
  const { value: opened, error } = id !== undefined && drafts ? attempt(() => openDraft(id, drafts)) : linked;

  useEffect(() => {
    if (id !== undefined) setLastId(id);
    if (rest !== '' || !drafts) return;
    const last = drafts.find((draft) => draft.id === lastId) ?? drafts[0];
    replaceRoute(last ? draftAddress(last.id) : workshopAddress(setupOn(FIRST_DEVICE)));
  }, [rest, id, drafts, lastId, setLastId]);

  function change(draft: Draft, setup: Setup): void {
    keepDraft(draft, setup);
    if (id === undefined) replaceRoute(draftAddress(draft.id));
  }

  return (
    <div className="workshop">
      <DraftBar drafts={drafts ?? []} current={opened?.draft} />
      <Problem error={storageError} />
      <Problem error={error} />
      {opened && drafts ? (
        <Desk key={opened.draft.begunAt} {...opened} onChange={(setup) => change(opened.draft, setup)} />
      ) : (
        !error && <p className="muted">Loading…</p>
      )}
    </div>
  );
}
