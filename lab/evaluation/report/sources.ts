// The user's source files, which the firmware knows only by the paths that its compiler was given.

/** Each file's text, by its path. */
export type Sources = ReadonlyMap<string, string>;

export const SOURCE_FILE = /\.(c|h|cc|cpp|cxx|hpp|inc|s|rs)$/i;
export const MOST_SOURCE_BYTES = 2 ** 22;

const backwards = (path: string): string[] => path.split(/[/\\]+/).reverse();

/** The text of the file whose path ends most like this one. */
export function findSource(sources: Sources, path: string): string | undefined {
  const wanted = backwards(path);
  const likeness = (other: string): number =>
    [...backwards(other), undefined].findIndex((part, at) => part === undefined || part !== wanted[at]);
  const [best] = [...sources.keys()]
    .filter((other) => likeness(other) > 0)
    .sort((a, b) => likeness(b) - likeness(a));
  return best === undefined ? undefined : sources.get(best)?.replace(/\r\n?/g, '\n');
}
