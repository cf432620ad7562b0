// The playground's set-up lives in the address, so every state is a link. A browser limits how often
// the address may change, so typed code counts at once and gets there after a pause.
import { useEffect, useEffectEvent, useMemo } from 'react';
import * as z from 'zod/mini';
import { decodeSetup } from '../../lab/core/link.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { TYPING_PAUSE_MS } from '../bench/useComparison.ts';
import { playgroundAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { type State, useTied, useTyped } from '../ui/kept.ts';
import { replaceRoute } from '../ui/route.ts';

function readLink(link: string): Setup {
  const setup = decodeSetup(link);
  analysisFor(setup);
  for (const entry of setup.devices) deviceOf(entry);
  return setup;
}

/** The code in one of the two editors. */
const typedSchema = z.partial(z.object({ prediction: z.string(), script: z.string() }));
type Typed = z.output<typeof typedSchema>;

export interface SetupState {
  setup?: Setup;
  /** Why the link cannot be opened; or, beside a set-up, why the last change made no link. */
  error?: unknown;
  change: (setup: Setup) => void;
  type: (typed: Typed) => void;
}

const editSchema = z.nullable(z.object({ link: z.string(), typed: typedSchema }));

const useLastLink = (): State<string> => useTyped('playground', z.string(), '');

/** The set-up that this tab had last, if it has had one. */
export function useLastSetup(): { link: string; setup?: Setup } {
  const [link] = useLastLink();
  return useMemo(() => ({ link, setup: attempt(() => readLink(link)).value }), [link]);
}

export function useSetup(link: string): SetupState {
  const [, setLast] = useLastLink();
  const [edit, setEdit] = useTyped('playground edit', editSchema, null);
  const [refusal, setRefusal] = useTied<unknown>('playground refusal', [link], undefined);
  const { value: linked, error } = useMemo(() => attempt(() => readLink(link)), [link]);
  const typed = edit?.link === link ? edit.typed : undefined;
  const setup = linked && typed !== undefined ? { ...linked, ...typed } : linked;

  function change(changed: Setup): void {
    const { value: address, error: tooLarge } = attempt(() => playgroundAddress(changed));
    setRefusal(tooLarge);
    if (!address) return;
    replaceRoute(address);
    setEdit(null);
  }

  useEffect(() => {
    if (linked) setLast(link);
  }, [link, linked, setLast]);

  const catchUp = useEffectEvent(() => setup && change(setup));
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => catchUp(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return { setup, error: error ?? refusal, change, type: (code) => setEdit({ link, typed: code }) };
}
