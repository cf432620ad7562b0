// What is typed on the page Your firmware. Unlike the playground's set-up, it is never put in the address.
import * as z from 'zod/mini';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import { DEFAULT_SETUP, type FirmwareEntry, parseSetup, type Setup } from '../../../lab/core/setup.ts';
import { findAnalysis } from '../../../lab/running/analyses.ts';
import { NO_FIRMWARE } from '../../setup/firmware/entry.ts';
import { type State, useTyped } from '../../ui/kept.ts';

const schema = z.object({
  setup: z.pipe(z.unknown(), z.transform(parseSetup)),
  /** The options `goal` and `allow`. The report has a use for them, whichever analysis is on the bench. */
  shared: z.record(z.string(), z.string()),
  /** The report's. Without one, it tries each. */
  model: z.optional(z.enum(MODEL_NAMES)),
});

export type Project = z.output<typeof schema>;

const BLANK: Project = { setup: { ...DEFAULT_SETUP, devices: [NO_FIRMWARE], analysis: 'trace' }, shared: {} };

const SHARED = ['goal', 'allow'];

export const useProject = (): State<Project> => useTyped('firmware project', schema, BLANK);

export const entryOf = ({ setup }: Project): FirmwareEntry => setup.devices[0] as FirmwareEntry;

export function setupOf({ setup, shared }: Project): Setup {
  const { options } = findAnalysis(setup.analysis);
  const taken = Object.entries(shared).filter(([name]) => name in options);
  return { ...setup, options: { ...setup.options, ...Object.fromEntries(taken) } };
}

export function withSetup(project: Project, setup: Setup): Project {
  const options = Object.entries(setup.options);
  // A field that was just on show may have been emptied.
  const shown = setup.analysis === project.setup.analysis ? findAnalysis(setup.analysis).options : {};
  const unseen = Object.entries(project.shared).filter(([name]) => !(name in shown));
  return {
    ...project,
    setup: { ...setup, options: Object.fromEntries(options.filter(([name]) => !SHARED.includes(name))) },
    shared: Object.fromEntries([...unseen, ...options.filter(([name]) => SHARED.includes(name))]),
  };
}
