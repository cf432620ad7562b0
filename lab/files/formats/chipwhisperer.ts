// A ChipWhisperer project. Its .cwp lists segments; each has a .cfg, and .npy files with the prefix named there.
import { formatCount, UserError } from '../../../emulator/errors.ts';
import { baseName, type Source } from '../source.ts';
import { type Contents, stacked, type Table } from '../table.ts';
import { openNpy } from './npy.ts';

const MOST_SETTINGS_BYTES = 2 ** 20;

/** `knownkey` is left alone: it is a pickle. */
const ARRAYS = ['traces', 'textin', 'textout', 'keylist'];

export const isProjectFile = (path: string): boolean => /\.(cwp|cfg)$/i.test(path);

async function readSettings(source: Source): Promise<Map<string, string>> {
  if (source.size > MOST_SETTINGS_BYTES)
    throw new UserError(`${source.name} is too large to be a ChipWhisperer project’s settings.`);
  const lines = new TextDecoder().decode(await source.read(0, source.size)).split(/[\r\n]+/);
  return new Map(
    lines.map((line) => {
      const [name = '', ...value] = line.split('=');
      return [
        name.trim(),
        value
          .join('=')
          .trim()
          .replace(/^"(.*)"$/, '$1'),
      ];
    }),
  );
}

/** A browser gives no folders, so a file is known by the most of its path that is there. */
function finderAmong(files: Map<string, Source>): (beside: Source, path: string) => Source | undefined {
  const paths = [...files.keys()];
  return (beside, path) => {
    const found =
      paths.find((each) => each.endsWith(path)) ?? paths.find((each) => baseName(each) === baseName(path));
    return files.get(found ?? '') ?? beside.beside?.(path);
  };
}

function missing(owner: Source, name: string): UserError {
  return new UserError(
    `${owner.name} needs ${name}, which is not there. Give the project with its _data folder, or a zip of both.`,
  );
}

async function segmentsOf(project: Source, find: ReturnType<typeof finderAmong>): Promise<Source[]> {
  const settings = await readSettings(project);
  const listed = [...settings].filter(
    ([name]) => /^tracefile\d+$/.test(name) && settings.get(name.replace('tracefile', 'enabled')) !== 'False',
  );
  if (listed.length === 0)
    throw new UserError(`${project.name} lists no traces, or is not a ChipWhisperer project.`);
  return listed.map(([, written]) => {
    // NAME_data/traces/FILE.cfg, wherever the project first was. Nothing outside its folder is read.
    const path = written
      .split(/[/\\]+/)
      .slice(-3)
      .filter((part) => part !== '..')
      .join('/');
    const segment = find(project, path);
    if (!segment) throw missing(project, path);
    return segment;
  });
}

/** The arrays may have room for more traces than were taken. */
async function tablesOf(
  segment: Source,
  find: ReturnType<typeof finderAmong>,
): Promise<(Table | undefined)[]> {
  const settings = await readSettings(segment);
  const [prefix, count] = [settings.get('prefix'), Number(settings.get('numTraces'))];
  if (prefix === undefined || !Number.isInteger(count) || count < 0)
    throw new UserError(
      `${segment.name} is not a ChipWhisperer trace configuration: it must give prefix and numTraces.`,
    );
  return Promise.all(
    ARRAYS.map(async (name) => {
      const path = `${baseName(prefix)}${name}.npy`;
      const source = find(segment, path);
      if (name !== 'traces') {
        // A capture without plaintexts or keys leaves a pickled list of nothing.
        const table = await (source && openNpy(source))?.catch((error: unknown) => {
          if (!String(error).includes('pickled')) throw error;
        });
        return table ? { ...table, count: Math.min(count, table.count) } : undefined;
      }
      if (!source) throw missing(segment, path);
      const table = await openNpy(source);
      if (table.count >= count) return { ...table, count };
      throw new UserError(
        `${segment.name} says that there are ${formatCount(count)} traces, but ${source.name} has ${formatCount(table.count)}.`,
      );
    }),
  );
}

/** `files` has a .cwp, or only .cfg files. */
export async function openProject(files: Map<string, Source>): Promise<Contents> {
  const find = finderAmong(files);
  const ending = (pattern: RegExp): Source[] =>
    [...files].flatMap(([path, source]) => (pattern.test(path) ? source : []));
  const [project, other] = ending(/\.cwp$/i);
  if (other)
    throw new UserError(
      `There are several projects here, such as ${project?.name ?? ''} and ${other.name}. Give one.`,
    );
  const segments = project ? await segmentsOf(project, find) : ending(/\.cfg$/i);
  const parts = await Promise.all(segments.map((segment) => tablesOf(segment, find)));
  const tables = ARRAYS.flatMap((name, index) => {
    const present = parts.flatMap((each) => each[index] ?? []);
    return present.length === parts.length ? stacked(name, `the project’s ${name}`, present) : [];
  });
  return { format: 'ChipWhisperer project', tables };
}
