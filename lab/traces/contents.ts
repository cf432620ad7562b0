// Opens the user's files, whatever their formats, as far as the tables that they hold.
import { UserError } from '../../common/errors.ts';
import type { Watch } from '../core/pace.ts';
import type { Job } from '../workers/job.ts';
import type { DecimalMark } from './csv/marks.ts';
import { openNpy } from './formats/npy.ts';
import { openNpz } from './formats/npz.ts';
import { openRaw } from './formats/raw.ts';
import { openTrs, seemsTrs } from './formats/trs.ts';
import { recognise } from './recognise.ts';
import { merged, type Opened } from './tables/merge.ts';
import { Question } from './tables/question.ts';
import { isLayoutOf, mayBeTraces, parseRawLayout, type RawLayout } from './tables/raw-layout.ts';
import { baseName, MOST_FILE_BYTES, type Source } from './tables/source.ts';
import { type Contents, listSome, refused } from './tables/table.ts';

/** What the user says where the files do not. */
export interface Answers {
  /** For a CSV file that does not show which it uses. */
  decimal?: DecimalMark;
  /** For binary files without a header, each as `[FILE=]TYPE:WIDTH[:SKIP]`. */
  raw?: string[];
}

export type Opening = Watch & Answers;

const READABLE =
  'LeakLab reads .npy, .npz, .mat, .trs, .trc, HDF5, Zarr, CSV, raw binary and ChipWhisperer projects.';

/** A zipped Zarr store has a file for each chunk. */
const MOST_ARCHIVED = 20_000;

const isProjectFile = (path: string): boolean => /\.(cwp|cfg)$/i.test(path);

function checkSize({ name, size }: Source): void {
  if (size > MOST_FILE_BYTES) throw new UserError(`${name} is larger than the limit of 16 GiB. Split it.`);
}

/** The folders that hold a Zarr store, each with a slash after it. */
function zarrFoldersAmong(paths: string[]): string[] {
  const folders = new Set(
    paths.flatMap((path) => /^(|.*\/)(zarr\.json|\.zgroup|\.zarray)$/s.exec(path)?.[1] ?? []),
  );
  const outermost: string[] = [];
  for (const folder of [...folders].sort())
    if (!outermost.some((outer) => folder.startsWith(outer))) outermost.push(folder);
  return outermost;
}

/** Zarr stores and ChipWhisperer projects are made of many files. The rest are given back. */
async function openBundles(
  files: Map<string, Source>,
  archive?: string,
): Promise<{ bundles: Opened[]; rest: Source[] }> {
  const bundles: Opened[] = [];
  const rest = new Map(files);
  for (const folder of zarrFoldersAmong([...files.keys()])) {
    const own = [...files].filter(([path]) => path.startsWith(folder));
    for (const [path] of own) rest.delete(path);
    const file = archive ?? (folder.slice(0, -1) || 'the Zarr store');
    const { openZarr } = await import('./formats/zarr.ts');
    bundles.push({
      ...(await openZarr(file, new Map(own.map(([path, source]) => [path.slice(folder.length), source])))),
      file,
    });
  }
  const project = [...rest.keys()]
    .filter(isProjectFile)
    .sort((a, b) => Number(/cfg$/i.test(a)) - Number(/cfg$/i.test(b)))[0];
  if (project === undefined) return { bundles, rest: [...rest.values()] };
  const { contents, others } = await (await import('./formats/chipwhisperer.ts')).openProject(rest);
  return { bundles: [...bundles, { ...contents, file: archive ?? project }], rest: others };
}

async function openArchive(source: Source): Promise<Contents> {
  const members = await (await import('./formats/zip.ts')).openZip(source, MOST_ARCHIVED);
  const paths = [...members.keys()];
  members.forEach(checkSize);
  const { bundles, rest } = await openBundles(members, source.name);
  const [bundle, second] = bundles;
  if (second) throw new UserError(`${source.name} holds several sets. Unpack it, and give one.`);
  if (bundle) {
    const left =
      rest.length > 0 ? [`Left out, as no part of the set: ${listSome(rest.map(({ name }) => name))}.`] : [];
    return { ...bundle, notes: [...(bundle.notes ?? []), ...left] };
  }
  if (paths.some((path) => path.endsWith('.npy'))) return openNpz(members, source.name);
  if (paths.some((path) => /^(xl\/workbook|content)\.xml$/.test(path)))
    throw new UserError(`${source.name} is a spreadsheet. Save it as CSV.`);
  if (paths.some((path) => path.endsWith('/data.pkl')))
    throw new UserError(
      `${source.name} is a PyTorch file, which holds a pickle. Save its arrays with NumPy.`,
    );
  const held = paths.length > 0 ? `${listSome(paths)}. Unpack it first` : 'nothing';
  throw new UserError(
    `${source.name} is a zip archive of neither NumPy arrays, a Zarr store nor a ChipWhisperer project. It holds ${held}.`,
  );
}

interface Context extends Watch {
  job?: Job;
  decimal?: DecimalMark;
  layouts: RawLayout[];
  /** Every file that was given. */
  sources: Source[];
}

/** Raw numbers may begin like anything, so their names' endings count for more than a short signature. */
const RAW_ENDING = /\.(bin|raw)$/i;

async function openOne(source: Source, context: Context): Promise<Omit<Opened, 'file'>> {
  const { job, layouts, sources } = context;
  const name = baseName(source.name);
  const ownLayout = layouts.findLast((layout) => isLayoutOf(layout, source.name));
  if (ownLayout) return openRaw(source, ownLayout);

  const { kind, refusal } = await recognise(source);
  if (refusal) throw new UserError(refusal);
  if (kind === 'a zip archive') return openArchive(source);
  if (kind === 'a MATLAB file') return (await import('./formats/matlab.ts')).openMatlab(source);
  if (kind === 'a LeCroy waveform') return (await import('./formats/lecroy.ts')).openLeCroy(source);
  if ((kind === 'an HDF5 file' || kind === 'a MATLAB 7.3 file') && job) {
    const { openHdf5 } = await import('./formats/hdf5.ts');
    return openHdf5(source, job, sources, kind === 'a MATLAB 7.3 file');
  }
  if (kind === 'a NumPy array') {
    const table = await openNpy(source, name).catch((error: unknown) => refused(name, source.name, error));
    return { format: 'NumPy array', tables: [{ ...table, isWhole: true }] };
  }
  if (kind === 'of an unknown kind' && (await seemsTrs(source))) return openTrs(source);
  if (kind === 'of an unknown kind' && /\.[ct]sv$/i.test(name))
    throw new UserError(
      `${source.name} has bytes that are not text. It may be damaged, or be of another format.`,
    );
  const hasKnownEnding = /\.(np[yz]|trs|trc|h5|hdf5|ets|zip|mat)$/i.test(name);
  if (!hasKnownEnding && (kind === 'of an unknown kind' || (RAW_ENDING.test(name) && kind !== 'empty'))) {
    const layout = mayBeTraces(name) ? layouts.findLast(({ file }) => file === undefined) : undefined;
    if (layout) return openRaw(source, layout);
    const message = `${source.name} is of an unknown kind. If it is raw binary, say what type its numbers have, and how many make a row.`;
    throw new Question(message, 'raw', source.name);
  }
  if (kind === 'text' && !hasKnownEnding)
    return (await import('./formats/csv.ts')).openCsv(source, context.decimal, context);
  throw new UserError(`${source.name} is ${kind}.${kind === 'empty' ? '' : ` ${READABLE}`}`);
}

/** A file that an HDF5 file keeps its values in is a part of that one, whatever it is by itself. */
async function openEach(sources: Source[], context: Context): Promise<Opened[]> {
  const opened: Opened[] = [];
  const failures = new Map<string, UserError>();
  for (const [index, source] of sources.entries()) {
    const report = (fraction: number): void => context.report?.((index + fraction) / sources.length);
    context.signal?.throwIfAborted();
    try {
      opened.push({ ...(await openOne(source, { ...context, report })), file: source.name });
    } catch (error) {
      if (!(error instanceof Question && error.about === 'raw')) throw error;
      failures.set(source.name, error);
    }
  }
  const linked = new Set(opened.flatMap((each) => each.linked ?? []));
  for (const [file, question] of failures) if (!linked.has(file)) throw question;
  return opened.filter((each) => !linked.has(each.file) || each.linked?.length);
}

/** What a system leaves in a folder, and nobody means to give. */
const isLitter = ({ name }: Source): boolean =>
  /^(\.DS_Store|\._.*|\.git\w+|Thumbs\.db|desktop\.ini)$/s.test(baseName(name));

/** It reads only headers, but for CSV. Only HDF5 needs a `job`. */
export async function openContents(given: Source[], job?: Job, opening: Opening = {}): Promise<Contents> {
  const sources = given.filter((source) => !isLitter(source));
  sources.forEach(checkSize);
  const files = new Map<string, Source>();
  for (const source of sources) {
    if (files.has(source.name)) throw new UserError(`${source.name} is given twice.`);
    files.set(source.name, source);
  }
  const layouts = (opening.raw ?? []).map(parseRawLayout);

  const { bundles, rest } = await openBundles(files);
  const opened = [...bundles, ...(await openEach(rest, { ...opening, job, layouts, sources }))];
  const empty = opened.find(({ tables }) => tables.length === 0);
  if (empty || opened.length === 0)
    throw new UserError(
      [`${empty?.file ?? 'The folder'} holds no array of numbers.`, ...(empty?.notes ?? [])].join(' '),
    );
  const contents = merged(opened);
  if (contents.tables.some(({ refusal }) => !refusal)) return contents;
  throw contents.tables[0]?.refusal as UserError;
}
