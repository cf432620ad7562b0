// The user's builds. They may be confidential, so they last only as long as the tab, unless the notebook names them.
import { useEffect } from 'react';
import * as z from 'zod/mini';
import { type Build, buildsFor, pack, type PackedBuild, packedSchema, unpack } from '../../lab/core/build.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { Cell, typedCell, useCell } from '../ui/kept.ts';
import { notebookNames } from './notebook.ts';
import { type Report, Store } from './store.ts';

/** A tab may store about five million characters, and all that is typed needs room too. */
const MOST_TAB_CHARACTERS = 3_000_000;

const inTab = typedCell('builds', z.array(packedSchema), []);

/** The latest first. Results are tied to a build's `file` and `sources`, so each stays the same object while it can. */
const atHand = new Cell(inTab.value.map(unpack));

const store = new Store<PackedBuild>({
  name: 'firmware',
  version: 1,
  describe: () => 'Some stored firmware',
  schema: packedSchema,
});

/** About its length when it is packed. */
function charactersOf({ file, sources }: Build): number {
  return (4 * file.length) / 3 + JSON.stringify([...sources]).length;
}

export const outlastsReload = (build: Build): boolean => charactersOf(build) <= MOST_TAB_CHARACTERS;

/** In place of the build with its hash. */
export function replaceBuild(build: Build): void {
  atHand.set((all) => [build, ...all.filter(({ hash }) => hash !== build.hash)]);
  let total = 0;
  const fitting = atHand.value
    .filter(outlastsReload)
    .filter((each) => (total += charactersOf(each)) <= MOST_TAB_CHARACTERS);
  inTab.set(fitting.map(pack));
}

/** Adds the build to those at hand, or its sources to those that it has there. Returns it as it is held. */
export function holdBuild(build: Build): Build {
  const before = atHand.value.find(({ hash }) => hash === build.hash) ?? build;
  const isNew = [...build.sources].some(([path, text]) => before.sources.get(path) !== text);
  const sources = isNew ? new Map([...before.sources, ...build.sources]) : before.sources;
  const held = { ...build, file: before.file, sources };
  replaceBuild(held);
  return held;
}

export const hashesIn = ({ devices }: Setup): string[] =>
  devices.flatMap(({ firmware }) => firmware?.hash ?? []);

async function recall(hash: string): Promise<void> {
  const packed = await store.get(hash);
  if (packed) holdBuild(unpack(packed));
}

/** Fetches those that are stored. If storage fails, the page asks for the file as it does for any other. */
export async function recallBuilds(setup: Setup): Promise<void> {
  await Promise.allSettled(hashesIn(setup).map(recall));
}

export const useAllBuilds = (): Build[] => useCell(atHand)[0];

/** Those of the set-up's builds that are at hand. Any that are stored come a moment later. */
export function useBuilds(setup: Setup): Build[] {
  const builds = buildsFor(setup, useAllBuilds());
  const missing = hashesIn(setup)
    .filter((hash) => !builds.some((build) => build.hash === hash))
    .join();
  useEffect(() => {
    if (missing) void Promise.allSettled(missing.split(',').map(recall));
  }, [missing]);
  return builds;
}

/** Only if the notebook names it. */
export async function storeBuild(build: Build): Promise<boolean> {
  if (!(await notebookNames(build.hash))) return false;
  await store.put(build.hash, pack(build), (stored, given) => ({
    ...given,
    sources: { ...stored.sources, ...given.sources },
  }));
  return true;
}

export const listStoredBuilds = (report: Report): Promise<PackedBuild[]> => store.list(report);

/** A build that is deleted stays with the tab, so that the deletion of its entry can be undone. */
async function follow(hash: string): Promise<void> {
  const build = atHand.value.find((each) => each.hash === hash);
  if (!(await notebookNames(hash))) await recall(hash).finally(() => store.delete(hash));
  else if (build) await storeBuild(build);
}

let following: Promise<unknown> = Promise.resolve();

/** After an entry with this set-up is added or deleted: stores its builds, or deletes those that no entry names. */
export function followNotebook(setup: Setup): Promise<unknown> {
  const work = (): Promise<unknown> => Promise.all(hashesIn(setup).map(follow));
  following = following.then(work, work);
  return following;
}

/** A sentence that starts with `holder`, or none if there are no names. */
export function warnOfFirmware(holder: string, names: string[] = []): string {
  return names.length > 0
    ? `${holder} your firmware (${names.join(', ')}), with any sources that you gave.`
    : '';
}
