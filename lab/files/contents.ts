// Opens the user's files, whatever their formats, as far as the tables that they hold.
import { UserError } from '../../emulator/errors.ts';
import type { Watch } from '../attacker/pace.ts';
import type { RemoteWorker } from '../worker/pool.ts';
import type { Workers } from '../worker/subjob.ts';
import type { DecimalMark } from './csv/cells.ts';
import { isProjectFile, openProject } from './formats/chipwhisperer.ts';
import { openHdf5 } from './formats/hdf5.ts';
import { openNpy } from './formats/npy.ts';
import { openNpz } from './formats/npz.ts';
import { openTrs, seemsTrs } from './formats/trs.ts';
import { baseName, kindOf, MOST_FILE_BYTES, type Source } from './source.ts';
import { type Contents, refused } from './table.ts';

export interface Opening extends Watch {
  /** For a CSV file that does not show which it uses. */
  decimal?: DecimalMark;
}

const READABLE = 'LeakLab reads .npy, .npz, .trs, HDF5, CSV and ChipWhisperer projects.';

function checkSize({ name, size }: Source): void {
  if (size > MOST_FILE_BYTES) throw new UserError(`${name} is larger than the limit of 16 GiB. Split it.`);
}

async function openArchive(source: Source): Promise<Contents> {
  const members = await (await import('./formats/zip.ts')).openZip(source);
  const paths = [...members.keys()];
  members.forEach(checkSize);
  if (paths.some(isProjectFile)) return openProject(members);
  if (paths.some((path) => path.endsWith('.npy'))) return openNpz(members);
  if (paths.some((path) => /^(xl\/workbook|content)\.xml$/.test(path)))
    throw new UserError(`${source.name} is a spreadsheet. Save it as CSV.`);
  const held = paths.length > 0 ? `${paths.slice(0, 5).join(', ')}. Unpack it first` : 'nothing';
  throw new UserError(
    `${source.name} is a zip archive of neither NumPy arrays nor a ChipWhisperer project. It holds ${held}.`,
  );
}

async function openOne(source: Source, job: Workers | undefined, opening: Opening): Promise<Contents> {
  const [kind, name] = [await kindOf(source), baseName(source.name)];
  if (kind === 'a zip archive') return openArchive(source);
  if (kind === 'an HDF5 file' && job) return openHdf5(source, job.workers[0] as RemoteWorker);
  if (kind === 'a NumPy array') {
    const table = await openNpy(source, name).catch((error: unknown) => refused(name, source.name, error));
    return { format: 'NumPy array', tables: [{ ...table, isWhole: true }] };
  }
  if (kind === 'of an unknown kind' && (await seemsTrs(source))) return openTrs(source);
  if (kind === 'text' && !/\.(np[yz]|trs|h5|hdf5|ets|zip)$/i.test(name))
    return (await import('./formats/csv.ts')).openCsv(source, opening.decimal, opening);
  throw new UserError(`${source.name} is ${kind}.${kind === 'empty' ? '' : ` ${READABLE}`}`);
}

/** A name that two tables have is told apart by their numbers. */
function merged(all: Contents[]): Contents {
  const tables = all.flatMap((contents) => contents.tables);
  const names = tables.map(({ name }) => name);
  return {
    format: [...new Set(all.map(({ format }) => format))].join(' and '),
    tables: tables.map((table, index) =>
      names.indexOf(table.name) < index ? { ...table, name: `${table.name} (${index + 1})` } : table,
    ),
    // Files that are given beside a set say more than its format can guess.
    choices: all.length > 1 ? { traces: all[0]?.choices?.traces } : all[0]?.choices,
    meta: all.find(({ meta }) => meta)?.meta,
    notes: all.flatMap(({ notes = [] }) => notes),
  };
}

/** It reads only headers, but for CSV. Only HDF5 needs a `job`. */
export async function openContents(
  sources: Source[],
  job?: Workers,
  opening: Opening = {},
): Promise<Contents> {
  sources.forEach(checkSize);
  if (sources.some(({ name }) => isProjectFile(name)))
    return openProject(new Map(sources.map((source) => [source.name, source])));
  const opened = [];
  for (const [index, source] of sources.entries()) {
    const report = (fraction: number): void => opening.report?.((index + fraction) / sources.length);
    opened.push(await openOne(source, job, { ...opening, report }));
  }
  const hasCsv = opened.some(({ format }) => format === 'CSV');
  const contents = merged(hasCsv ? (await import('./formats/csv.ts')).joinCaptures(opened) : opened);
  if (contents.tables.some(({ refusal }) => !refusal)) return contents;
  throw (
    contents.tables[0]?.refusal ??
    new UserError(`${sources[0]?.name ?? 'The file'} holds no array of numbers.`)
  );
}
