import type { ReactNode } from 'react';
import { DEVICES, findDevice } from '../../lab/catalogue.ts';
import { isOwn } from '../../lab/core/setup.ts';
import { type Draft, draftSchema } from '../storage/drafts.ts';
import { workshopAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { Action, ActionField, ChoiceField, choicesOf } from '../ui/fields.tsx';
import { replaceRoute } from '../ui/route.ts';
import { useTypedUndo } from '../ui/useUndo.tsx';
import { entryOf, OWN_FILE, setupOn } from './starts.ts';
import { discardDraft, draftAddress, keepDraft } from './useDrafts.ts';

function nameOf({ setup }: Draft): string {
  const entry = entryOf(setup);
  if (isOwn(entry)) return `${entry.code.calls?.at(-1)?.replace(/\(.*/s, '') ?? ''} in ${entry.name}`;
  return attempt(() => findDevice(entry.name).title).value ?? entry.name;
}

function labelOf(draft: Draft): string {
  const time = new Date(draft.changedAt).toLocaleString([], {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: 'numeric',
  });
  return `${nameOf(draft)}, ${time}`;
}

/** The drafts that this browser has, and the ways to begin another. `current` is one of them once it has been changed. */
export function DraftBar({ drafts, current }: { drafts: Draft[]; current?: Draft }): ReactNode {
  const kept = drafts.find(({ id }) => id === current?.id);
  const undo = useTypedUndo('drafts', draftSchema, (draft) => {
    keepDraft(draft, draft.setup);
    location.hash = draftAddress(draft.id);
  });
  function discard(draft: Draft): void {
    undo.remember(nameOf(draft), draft);
    replaceRoute('#/workshop');
    discardDraft(draft);
  }
  const unkept = { value: '', label: current ? `${nameOf(current)}, not changed yet` : 'choose…' };

  return (
    <header className="draft-bar">
      <h1>Workshop</h1>
      <div className="draft-choice">
        <ChoiceField
          label="Draft, kept in this browser"
          value={kept?.id ?? ''}
          choices={[
            ...(kept ? [] : [unkept]),
            ...drafts.map((draft) => ({ value: draft.id, label: labelOf(draft) })),
          ]}
          onChange={(id) => (location.hash = draftAddress(id))}
        />
        {kept && (
          <Action once onClick={() => discard(kept)}>
            Delete
          </Action>
        )}
      </div>
      <div className="draft-starts">
        <ActionField
          label="Edit one of our devices"
          verb="Open"
          choices={choicesOf(DEVICES)}
          onChoose={(name) => (location.hash = workshopAddress(setupOn(name)))}
        />
        <a className="button" href={workshopAddress(OWN_FILE)}>
          Blank file
        </a>
      </div>
      {undo.button}
    </header>
  );
}
