// Text in a field that has not been handed over yet. If a reload or Back cuts the typing short,
// the field hands it over when it is next shown.
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import { typedCell } from './kept.ts';

// Every page loads this file, so it does without zod: each text is checked when it is read.
const unfinished = typedCell<Record<string, unknown>>(
  'unfinished fields',
  { parse: (stored) => ({ ...(stored as object) }) },
  {},
);

/** Tells a field from all others: by its page, its label, and its place among those with that label. */
function placeOf(field: HTMLElement | null): string {
  const label = field?.dataset.draft;
  const alike = [...document.querySelectorAll<HTMLElement>('[data-draft]')].filter(
    (other) => other.dataset.draft === label,
  );
  return JSON.stringify([location.hash, label, alike.findIndex((other) => other === field)]);
}

function forget(place: string): void {
  unfinished.set((all) => Object.fromEntries(Object.entries(all).filter(([other]) => other !== place)));
}

interface Draft<Field> {
  ref: RefObject<Field | null>;
  'data-draft': string;
  value: string;
  onChange: (event: { target: Field }) => void;
  /** Hands the text over. */
  onBlur: () => void;
}

/** The props of the field. */
export function useDraft<Field extends HTMLInputElement | HTMLTextAreaElement>(
  label: string,
  value: string,
  onCommit: (text: string) => void,
): Draft<Field> {
  const ref = useRef<Field>(null);
  const [draft, setDraft] = useState<{ text: string; place: string }>();

  function handOver(text: string, place: string): void {
    forget(place);
    if (text !== value) onCommit(text);
  }
  const resume = useEffectEvent(() => {
    const place = placeOf(ref.current);
    const text = unfinished.value[place];
    if (typeof text === 'string') handOver(text, place);
  });
  useEffect(() => {
    resume();
  }, []);

  return {
    ref,
    'data-draft': label,
    value: draft?.text ?? value,
    onChange({ target }) {
      const place = draft?.place ?? placeOf(target);
      setDraft({ text: target.value, place });
      unfinished.set((all) => ({ ...all, [place]: target.value }));
    },
    onBlur() {
      if (draft) handOver(draft.text, draft.place);
      setDraft(undefined);
    },
  };
}
