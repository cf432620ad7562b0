// Which format a trace file has, where its first bytes are not all that tells; and the names of those that are not read.
import { type Kind, kindOf, type Source } from './tables/source.ts';

const HDF5_SIGNATURE = '\x89HDF\r\n\x1a\n';

/** An HDF5 file may begin with a block of the user's own, of this size or twice or four times it, and so on. */
const LEAST_USER_BLOCK = 512;

const SAVE_AS_CSV = 'Save it as CSV from the program that made it';
const SAVE_AS_NPY = 'Save its arrays with NumPy';
const UNPACK = 'Unpack it first';

/** By how they begin. */
const UNREAD: [RegExp, string, string][] = [
  [/^..:WFM#00/s, 'a Tektronix .wfm waveform', SAVE_AS_CSV],
  [/^:WFM(P|O)/, 'a Tektronix .isf waveform', SAVE_AS_CSV],
  [/^AG(01|03|10)/, 'a Keysight .bin waveform', 'Save it as HDF5 or CSV from the oscilloscope'],
  [/^(RG0[1-3]|\xa5\xa5)/, 'a Rigol waveform', SAVE_AS_CSV],
  [/^TDS[mh]/, 'a TDMS file from LabVIEW', SAVE_AS_NPY],
  [/^RIFF....WAVE/s, 'a WAV recording', SAVE_AS_NPY],
  [/^PAR1/, 'a Parquet table', SAVE_AS_NPY],
  [/^ARROW1/, 'an Arrow table', SAVE_AS_NPY],
  [/^SQLite format/, 'an SQLite database', SAVE_AS_NPY],
  [/^CDF.\0/s, 'a classic NetCDF file', SAVE_AS_NPY],
  [/^(# Created by Octave|Octave-1-)/, 'in Octave’s own format', 'Save it again with save -v7'],
  [/^\s*(\[\s*)?\{\s*"/, 'JSON', SAVE_AS_NPY],
  [/^.{257}ustar/s, 'a tar archive', UNPACK],
  [/^7z\xbc\xaf/, 'a 7z archive', UNPACK],
  [/^Rar!/, 'a RAR archive', UNPACK],
  [/^\xfd7zXZ/, 'an xz archive', UNPACK],
  [/^BZh\d1AY/, 'a bzip2 archive', UNPACK],
  [/^\(\xb5\/\xfd/, 'a Zstandard archive', UNPACK],
];

/** By their names' endings, as they have no signature. */
const UNREAD_ENDINGS: [RegExp, string, string][] = [
  [/\.mat$/i, 'a MATLAB file of version 4, or a damaged one', 'Save it again with save -v7'],
  [/\.psdata$/i, 'a PicoScope capture', SAVE_AS_CSV],
  [/\.wfm$/i, 'an oscilloscope’s .wfm waveform', SAVE_AS_CSV],
];

interface Recognised {
  kind: Kind | 'a LeCroy waveform' | 'a MATLAB 7.3 file' | 'unread';
  /** For one that is not read: what it is, and what to do. */
  refusal?: string;
}

async function hasUserBlock(source: Source, start: string): Promise<boolean> {
  for (let offset = LEAST_USER_BLOCK; offset < source.size; offset *= 2) {
    const text =
      offset < start.length ? start.slice(offset) : String.fromCharCode(...(await source.read(offset, 8)));
    if (text.startsWith(HDF5_SIGNATURE)) return true;
  }
  return false;
}

export async function recognise(source: Source): Promise<Recognised> {
  const kind = await kindOf(source);
  if (['a NumPy array', 'a zip archive', 'an HDF5 file', 'empty'].includes(kind)) return { kind };
  const start = String.fromCharCode(...(await source.read(0, 8 * LEAST_USER_BLOCK + 8)));
  if (/^.{0,40}WAVEDESC\0/s.test(start)) return { kind: 'a LeCroy waveform' };
  const isTable = kind === 'text' && /\.(csv|tsv|txt)$/i.test(source.name);
  if (!isTable && (await hasUserBlock(source, start)))
    return { kind: kind === 'a MATLAB file' ? 'a MATLAB 7.3 file' : 'an HDF5 file' };
  const [, what, advice] =
    UNREAD.find(([pattern]) => pattern.test(start)) ??
    UNREAD_ENDINGS.find(([pattern]) => kind === 'of an unknown kind' && pattern.test(source.name)) ??
    (kind === 'a gzip archive' ? [undefined, kind, UNPACK] : []);
  return what
    ? { kind: 'unread', refusal: `${source.name} is ${what}, which LeakLab does not read. ${advice}.` }
    : { kind };
}
