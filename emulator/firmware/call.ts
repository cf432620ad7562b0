// The notation for a call into firmware, such as `encrypt(buf:context:176, input:16, out:16)`.
import { UserError } from '../../common/errors.ts';
import { fromHex } from '../../common/hex.ts';
import { type Integer, parseInteger } from '../../common/numbers.ts';

/** Buffers that the lab fills before a call, or reads after it. */
export type Role = 'key' | 'input' | 'random' | 'once' | 'out';

/** The arguments that are written `KIND:N`. A `public:` one takes bytes of the input, but is no secret. */
const SIZED_KINDS = ['key', 'input', 'public', 'random', 'once', 'out'] as const;
export type SizedKind = (typeof SIZED_KINDS)[number];

export type Argument =
  | ({ kind: 'number' } & Integer)
  | { kind: 'symbol'; name: string }
  | { kind: 'hex'; size: number; bytes: Uint8Array }
  | { kind: 'buf'; size: number; name: string }
  /** One that `repeats` takes no bytes of its own, but those of the first argument of its kind and size. */
  | { kind: SizedKind; size: number; repeats?: true };

export interface Call {
  name: string;
  args: Argument[];
}

const MOST_BUFFER_BYTES = 2 ** 20;
const MOST_ARGUMENTS = 32;
const NUMBER = /^-?(\d+|0x[\da-f]+)$/i;

function parseSize(text: string, argument: string): number {
  const size = NUMBER.test(text) ? Number(text) : 0;
  if (size >= 1 && size <= MOST_BUFFER_BYTES) return size;
  throw new UserError(`The size in "${argument}" must be a whole number of bytes, from 1 to 1 MiB.`);
}

function parseArgument(text: string): Argument {
  if (/^-?\d/.test(text)) return { kind: 'number', ...parseInteger(text, `The argument ${text}`) };
  if (text.startsWith('&')) return { kind: 'symbol', name: text.slice(1).trim() };

  const [kind, ...fields] = text.split(':').map((field) => field.trim());
  const [first = '', second = ''] = fields;
  const sized = SIZED_KINDS.find((each) => each === kind);
  if (sized && fields.length === 1) return { kind: sized, size: parseSize(first, text) };
  if (kind === 'buf' && fields.length === 2) return { kind, name: first, size: parseSize(second, text) };
  if (kind === 'hex' && fields.length > 0) {
    const bytes = fromHex(fields.join(' '), 'A hex: argument');
    return { kind, size: bytes.length, bytes };
  }
  throw new UserError(
    `"${text}" is not an argument. Use a number, hex:BYTES, input:N, public:N, out:N, key:N, random:N, once:N, buf:NAME:N or &symbol.`,
  );
}

export function parseCall(text: string): Call {
  const [, name, list = ''] = /^([^\s(),]+)\s*(?:\(([^()]*)\)\s*)?;?$/.exec(text.trim()) ?? [];
  if (!name) throw new UserError(`"${text}" is not a call. Write it like encrypt(input:16, out:16).`);
  const args = list.trim() === '' ? [] : list.split(',').map((each) => parseArgument(each.trim()));
  if (args.length > MOST_ARGUMENTS) throw new UserError(`A call takes at most ${MOST_ARGUMENTS} arguments.`);
  return { name, args };
}

/** Whose bytes an argument takes, if it takes any. */
export function roleOf({ kind }: Argument): Role | undefined {
  const sized = SIZED_KINDS.find((each) => each === kind);
  return sized === 'public' ? 'input' : sized;
}

/** The input `fresh`, except that the arguments of one kind keep the bytes of `kept`. */
export function mixInputs(
  calls: Call[],
  fresh: Uint8Array,
  kept: Uint8Array,
  keptKind: 'input' | 'public',
): Uint8Array {
  const mixed = fresh.slice();
  let start = 0;
  for (const argument of calls.flatMap((call) => call.args)) {
    if (!('size' in argument) || roleOf(argument) !== 'input') continue;
    if (argument.kind === keptKind) mixed.set(kept.subarray(start, start + argument.size), start);
    start += argument.size;
  }
  return mixed;
}

export function hasArgument(calls: Call[], kind: SizedKind): boolean {
  return calls.some(({ args }) => args.some((argument) => argument.kind === kind));
}

/** The bytes of this role in all the calls together. */
export function roleSize(calls: Call[], role: Role): number {
  let total = 0;
  for (const argument of calls.flatMap((call) => call.args)) {
    if ('size' in argument && !('repeats' in argument) && roleOf(argument) === role) total += argument.size;
  }
  return total;
}

/** The same calls, in which `key:` arguments of one size are one key. */
export function withOneKeyPerSize(calls: Call[]): Call[] {
  const sizes = new Set<number>();
  const marked = (argument: Argument): Argument => {
    if (argument.kind !== 'key') return argument;
    if (sizes.has(argument.size)) return { ...argument, repeats: true };
    sizes.add(argument.size);
    return argument;
  };
  return calls.map(({ name, args }) => ({ name, args: args.map(marked) }));
}
