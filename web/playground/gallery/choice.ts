import * as z from 'zod/mini';
import { type State, useKept, useTyped } from '../../ui/kept.ts';

/** The name of the experiment whose card was pressed last. */
export const useChosen = (): State<string> => useTyped('gallery experiment', z.string(), '');

/** Whether that experiment has yet to start. Only a card starts a run: a link, which may hold a script, waits for Run. */
export const useIsDue = (): State<boolean> => useKept('gallery experiment is due', false);
