// A ChipWhisperer project. Its .cwp lists segments; each has a .cfg, and .npy files with the prefix named there.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { compareNames } from '../tables/names.ts';
import { firstRowsOf, stacked } from '../tables/reshape.ts';
import { baseName, readText, type Source } from '../tables/source.ts';
import { type Contents, listSome, type Table } from '../tables/table.ts';
import { openNpy } from './npy.ts';

const MOST_SETTINGS_BYTES = 2 ** 20;

/** `knownkey` is left alone: it is a pickle. */
const ARRAYS = ['traces', 'textin', 'textout', 'keylist'];

async function readSettings(source: Source): Promise<Map<string, string>> {
  if (source.size > MOST_SETTINGS_BYTES)
    throw new UserError(`${source.name} is too large to be a ChipWhisperer project’s settings.`);
  const lines = (await readText(source)).split(/[\r\n]+/);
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

type Finder = (beside: Source, path: string) => Source | undefined;

/** A browser gives no folders, so a file is known by the most of its path that is there. */
function finderAmong(files: Map<string, Source>): Finder {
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

async function segmentsOf(
  project: Source,
  find: Finder,
): Promise<{ segments: Source[]; disabled: string[] }> {
  const settings = await readSettings(project);
  const listed = [...settings].filter(([name]) => /^tracefile\d+$/.test(name));
  if (listed.length === 0)
    throw new UserError(`${project.name} lists no traces, or is not a ChipWhisperer project.`);
  const isEnabled = ([name]: [string, string]): boolean =>
    settings.get(name.replace('tracefile', 'enabled')) !== 'False';
  const segments = listed.filter(isEnabled).map(([, written]) => {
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
  return { segments, disabled: listed.filter((each) => !isEnabled(each)).map(([, path]) => baseName(path)) };
}

interface Segment {
  name: string;
  /** None if it has no traces. */
  tables: Map<string, Table>;
}

/** The arrays may have room for more traces than were taken. */
async function openSegment(segment: Source, find: Finder): Promise<Segment> {
  const settings = await readSettings(segment);
  const prefix = settings.get('prefix');
  const count = Number(settings.get('numTraces'));
  const tables = new Map<string, Table>();
  const opened = { name: baseName(segment.name), tables };
  if (count === 0) return opened;
  if (prefix === undefined || !Number.isInteger(count) || count < 0)
    throw new UserError(
      `${segment.name} is not a ChipWhisperer trace configuration: it must give prefix and numTraces.`,
    );
  for (const name of ARRAYS) {
    const path = `${baseName(prefix)}${name}.npy`;
    const source = find(segment, path);
    if (!source && name === 'traces') throw missing(segment, path);
    const table = await (source && openNpy(source))?.catch((error: unknown) => {
      // A capture without plaintexts or keys leaves a pickled list of nothing.
      if (name === 'traces' || !String(error).includes('pickled')) throw error;
    });
    if (table && table.count < count && name === 'traces')
      throw new UserError(
        `${segment.name} says that there are ${formatCount(count)} traces, but ${table.label} has ${formatCount(table.count)}.`,
      );
    if (table?.count) tables.set(name, firstRowsOf(table, count));
  }
  return opened;
}

/** `files` has a .cwp, or only .cfg files. Those that are no part of the project are given back as `others`. */
export async function openProject(
  files: Map<string, Source>,
): Promise<{ contents: Contents; others: Source[] }> {
  const find = finderAmong(files);
  const ending = (pattern: RegExp): Source[] =>
    [...files].flatMap(([path, source]) => (pattern.test(path) ? source : []));
  const [project, other] = ending(/\.cwp$/i);
  if (other)
    throw new UserError(
      `There are several projects here, such as ${project?.name ?? ''} and ${other.name}. Give one.`,
    );
  const configurations = ending(/\.cfg$/i).sort((a, b) => compareNames(a.name, b.name));
  const { segments, disabled } = project
    ? await segmentsOf(project, find)
    : { segments: configurations, disabled: [] };
  const opened = await Promise.all(segments.map((segment) => openSegment(segment, find)));
  const filled = opened.filter(({ tables }) => tables.size > 0);
  const empty = opened.filter(({ tables }) => tables.size === 0).map(({ name }) => name);
  if (filled.length === 0)
    throw new UserError(
      `${(project ?? segments[0])?.name ?? ''} has no traces: each segment is empty or switched off.`,
    );

  const notes = [
    disabled.length > 0 ? `Left out, as switched off in the project: ${listSome(disabled)}.` : [],
    empty.length > 0 ? `Left out, as they have no traces: ${listSome(empty)}.` : [],
  ].flat();
  const tables = ARRAYS.flatMap((name) => {
    const present = filled.flatMap((segment) => segment.tables.get(name) ?? []);
    const lacking = filled.find((segment) => !segment.tables.has(name));
    if (!lacking) return stacked(name, `the project’s ${name}`, present);
    if (present.length > 0) notes.push(`The project’s ${name} is left out, as ${lacking.name} has none.`);
    return [];
  });
  const prefixes = await Promise.all(
    configurations.map(async (each) => (await readSettings(each)).get('prefix')),
  );
  const dataFolder = `${baseName([...files.keys()].find((path) => files.get(path) === project) ?? '').slice(0, -'.cwp'.length)}_data/`;
  const isOwn = (path: string): boolean =>
    /\.(cwp|cfg)$/i.test(path) ||
    path.includes(dataFolder) ||
    prefixes.some((prefix) => prefix !== undefined && baseName(path).startsWith(baseName(prefix)));
  const others = [...files].flatMap(([path, source]) => (isOwn(path) ? [] : source));
  return { contents: { format: 'ChipWhisperer project', tables, notes }, others };
}
