// Inspector's .trs format. The header is a list of tag, length and value. Then each trace is a title, some
// data and its samples.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { littleEndian } from '../../../common/numbers.ts';
import { type Field, fieldReaders } from '../tables/arrays.ts';
import { type Element, elementOf } from '../tables/elements.ts';
import { readMeta } from '../tables/meta.ts';
import { readExactly, type Source } from '../tables/source.ts';
import { type Choices, type Contents, noteOnNonNumbers, type Table } from '../tables/table.ts';

export const TAGS = {
  traceCount: 0x41,
  sampleCount: 0x42,
  coding: 0x43,
  dataSize: 0x44,
  titleSize: 0x45,
  description: 0x47,
  version: 0x4f,
  end: 0x5f,
  inputOffset: 0x6b,
  outputOffset: 0x6c,
  inputSize: 0x6e,
  outputSize: 0x6f,
  parameters: 0x77,
};

/** Of samples, and of a trace's parameters. */
export const CODINGS = { i1: 0x01, i2: 0x02, i4: 0x04, i8: 0x08, f4: 0x14, f8: 0x18, b1: 0x31 };

/** LeakLab keeps a set's meta in its description, after this. */
export const META_PREFIX = 'LeakLab ';

const MOST_HEADER_BYTES = 2 ** 20;

function elementFor(coding: number): Element | undefined {
  return elementOf(Object.entries(CODINGS).find(([, code]) => code === coding)?.[0] ?? '');
}

/** The format has no signature. Every writer's header counts the traces and the samples, in four bytes each. */
export async function seemsTrs(source: Source): Promise<boolean> {
  if (/\.trs$/i.test(source.name)) return true;
  const header = await readHeader(source).catch(() => undefined);
  return [TAGS.traceCount, TAGS.sampleCount].every((tag) => header?.values.get(tag)?.length === 4);
}

/** Unknown and empty tags are passed over. */
async function readHeader(source: Source): Promise<{ values: Map<number, Uint8Array>; size: number }> {
  const bytes = await source.read(0, MOST_HEADER_BYTES);
  const values = new Map<number, Uint8Array>();
  for (let at = 0; at + 2 <= bytes.length;) {
    const [tag = 0, first = 0] = bytes.subarray(at, (at += 2));
    const length = first < 0x80 ? first : littleEndian(bytes.subarray(at, (at += first - 0x80)));
    if (tag === TAGS.end) return { values, size: at + length };
    if (length > 0) values.set(tag, bytes.subarray(at, (at += length)));
  }
  throw new UserError(`${source.name} is cut short or is not an Inspector trace set: its header has no end.`);
}

/** Its offset is from the start of a trace's data. */
type Parameter = Field & { name: string };

function parametersOf(bytes: Uint8Array): { named: Parameter[]; texts: string[] } {
  const named = [];
  const texts = [];
  let at = 0;
  const next = (size: number): Uint8Array => bytes.subarray(at, (at += size));
  for (let left = littleEndian(next(2)); left > 0 && at < bytes.length; left--) {
    const name = new TextDecoder().decode(next(littleEndian(next(2))));
    const coding = littleEndian(next(1));
    const width = littleEndian(next(2));
    const offset = littleEndian(next(2));
    const element = coding === CODINGS.i1 ? elementOf('u1') : elementFor(coding);
    if (!element) texts.push(name);
    else if (width > 0 && name !== 'LEGACY_DATA') named.push({ name, element, offset, width });
  }
  return { named, texts };
}

/** Before parameters had names, the header might say where the input and the output lie. */
function guessRoles(number: (tag: number) => number): Pick<Contents, 'choices' | 'guess'> {
  const slice = (from: number, size: number): string | undefined =>
    size > 0 ? `data[${from}:${from + size}]` : undefined;
  const choices: Choices = {
    inputs: slice(number(TAGS.inputOffset), number(TAGS.inputSize)),
    outputs: slice(number(TAGS.outputOffset), number(TAGS.outputSize)),
  };
  const size = number(TAGS.dataSize);
  if (choices.inputs ?? choices.outputs ?? size === 0) return { choices };
  const isPair = size === 32 || size === 48;
  return {
    guess: {
      choices: isPair ? { inputs: slice(0, 16), outputs: slice(16, 16) } : { inputs: 'data' },
      note: `The file does not say what its ${size} bytes of data are. They are taken for ${isPair ? 'a 16-byte input and then its output' : 'the input'}.`,
    },
  };
}

export async function openTrs(source: Source): Promise<Contents> {
  const { values, size: start } = await readHeader(source);
  const number = (tag: number): number => littleEndian(values.get(tag)?.subarray(0, 4) ?? new Uint8Array());
  const element = elementFor(number(TAGS.coding));
  if (!values.has(TAGS.traceCount) || !values.has(TAGS.sampleCount) || !element)
    throw new UserError(
      `${source.name} is damaged or is not an Inspector trace set: its header must give the traces, the samples and a known coding.`,
    );

  const count = number(TAGS.traceCount);
  const width = number(TAGS.sampleCount);
  const titleSize = number(TAGS.titleSize);
  const dataSize = number(TAGS.dataSize);
  const recordSize = titleSize + dataSize + width * element.size;
  const size = start + count * recordSize;
  if (size !== source.size) {
    const fault = size > source.size ? 'is cut short' : 'has a damaged header';
    throw new UserError(
      `${source.name} ${fault}: ${formatCount(count)} traces of ${formatCount(width)} samples take ${formatCount(size)} bytes, and it has ${formatCount(source.size)}.`,
    );
  }

  const { named, texts } = parametersOf(values.get(TAGS.parameters) ?? new Uint8Array());
  const stray = named.find((field) => field.offset + field.width * field.element.size > dataSize);
  if (stray)
    throw new UserError(
      `${source.name} has a damaged header: the parameter ${stray.name} lies outside a trace’s data.`,
    );
  const data = { name: 'data', element: elementOf('u1') as Element, offset: 0, width: dataSize };
  const fields = [
    { name: 'samples', element, offset: dataSize, width },
    ...(named.length > 0 || dataSize === 0 ? named : [data]),
  ];

  const readerOf = fieldReaders(
    ({ from, to }) => readExactly(source, start + from * recordSize, (to - from) * recordSize),
    recordSize,
  );
  const tables = fields.map((field): Table => ({
    ...field,
    label: `"${field.name}" in ${source.name}`,
    count,
    read: readerOf({ ...field, offset: titleSize + field.offset }),
  }));
  const description = values.get(TAGS.description) ?? new Uint8Array();
  const isOurs = new TextDecoder().decode(description).startsWith(`${META_PREFIX}{`);
  const guessed = named.length > 0 ? {} : guessRoles(number);
  return {
    format: 'Inspector trace set',
    tables,
    meta: isOurs
      ? readMeta(description.subarray(META_PREFIX.length), `The description in ${source.name}`)
      : undefined,
    choices: { traces: 'samples', ...guessed.choices },
    guess: guessed.guess,
    notes: noteOnNonNumbers(source.name, texts),
  };
}
