// The notation for a fault, such as `skip@i:120` or `flip:state+4:7@c:900`.
import { UserError } from '../../common/errors.ts';
import { REGISTER_NUMBERS, SP } from '../machine.ts';

export type FaultPlace =
  | { in: 'register'; number: number }
  | { in: 'flags' }
  | { in: 'insn' }
  /** Without a symbol, the offset is the address. Without a size it is a word, or a smaller variable. */
  | { in: 'memory'; symbol: string | null; offset: number; size: number | null };

/** What a fault does. Memory is little-endian, and an instruction's bits are numbered as in the manuals. */
export type Effect =
  | { kind: 'skip' }
  | { kind: 'flip' | 'set' | 'clear'; place: FaultPlace; bit: number }
  | { kind: 'zero' | 'random'; place: FaultPlace };

interface Moment {
  /** An instruction's number, or a cycle: then the fault is on the instruction that holds it. */
  unit: 'i' | 'c';
  at: number;
}

export type Fault = Effect & Moment;

export const FAULT_KINDS = ['skip', 'flip', 'set', 'clear', 'zero', 'random'] as const;
export const MOST_FAULTS = 64;
const MOST_PLACE_BYTES = 256;

/** Where each flag is in the status register. */
export const FLAG_BITS = new Map(Object.entries({ n: 31, z: 30, c: 29, v: 28, q: 27 }));

const NUMBER = String.raw`\d+|0x[\da-f]+`;
const MEMORY = new RegExp(
  String.raw`^(?:(?<address>${NUMBER})|(?<symbol>[a-z_.$][\w.$]*)(?:\+(?<offset>${NUMBER}))?)(?:/(?<size>\d+))?$`,
  'i',
);

export const PLACES = 'a register (r0 to r12, sp, lr or pc), flags, insn, an address, or symbol+offset';

function parsePlace(text: string): FaultPlace {
  const name = text.toLowerCase();
  const number = REGISTER_NUMBERS.get(name);
  if (number !== undefined) return { in: 'register', number };
  if (name === 'flags' || name === 'insn') return { in: name };

  const { address, symbol = null, offset = address ?? '0', size } = MEMORY.exec(text)?.groups ?? {};
  if ((symbol ?? address) === undefined || Number(offset) >= 2 ** 32)
    throw new UserError(`"${text}" is no place for a fault. Use ${PLACES}.`);
  if (size !== undefined && (Number(size) < 1 || Number(size) > MOST_PLACE_BYTES))
    throw new UserError(`The size in "${text}" must be from 1 to ${MOST_PLACE_BYTES} bytes.`);
  return { in: 'memory', symbol, offset: Number(offset), size: size === undefined ? null : Number(size) };
}

function parseBit(text: string, place: FaultPlace): number {
  const bit = /^\d+$/.test(text) ? Number(text) : NaN;
  if (place.in === 'flags') {
    const flag = FLAG_BITS.get(text.toLowerCase()) ?? bit;
    if ([...FLAG_BITS.values()].includes(flag)) return flag;
    throw new UserError(`The flags have no bit "${text}". Use N, Z, C, V or Q, which are bits 31 to 27.`);
  }
  const bits = place.in === 'memory' ? 8 * (place.size ?? 4) : 32;
  if (bit < bits) return bit;
  throw new UserError(`A fault's bit must be from 0 to ${bits - 1} there, not "${text}".`);
}

export function parseEffect(text: string): Effect {
  const [word = '', ...fields] = text.replace(/\s/g, '').split(':');
  const kind = FAULT_KINDS.find((each) => each === word.toLowerCase());
  const [where = '', bit = ''] = fields;
  if (kind === 'skip' && fields.length === 0) return { kind };
  if ((kind === 'zero' || kind === 'random') && fields.length === 1)
    return { kind, place: parsePlace(where) };
  if ((kind === 'flip' || kind === 'set' || kind === 'clear') && fields.length === 2) {
    const place = parsePlace(where);
    return { kind, place, bit: parseBit(bit, place) };
  }
  throw new UserError(
    `"${text}" is no kind of fault. Use skip, flip:PLACE:BIT, set:PLACE:BIT, clear:PLACE:BIT, zero:PLACE or random:PLACE.`,
  );
}

export function parseFault(text: string): Fault {
  const [, effect, unit, at] = /^([^@]*)@([ic]):(\d{1,15})$/i.exec(text.replace(/\s/g, '')) ?? [];
  if (effect === undefined) {
    throw new UserError(
      `The fault "${text}" must end in @i:N for an instruction or @c:N for a cycle, counted from 0, as in skip@i:120.`,
    );
  }
  return { ...parseEffect(effect), unit: unit?.toLowerCase() === 'i' ? 'i' : 'c', at: Number(at) };
}

export function formatPlace(place: FaultPlace): string {
  if (place.in === 'register') return ['sp', 'lr', 'pc'][place.number - SP] ?? `r${place.number}`;
  if (place.in !== 'memory') return place.in;
  const { symbol, offset, size } = place;
  const start = symbol === null ? `0x${offset.toString(16)}` : `${symbol}+${offset}`;
  return size === null ? start : `${start}/${size}`;
}

export function formatEffect(effect: Effect): string {
  if (effect.kind === 'skip') return 'skip';
  return [effect.kind, formatPlace(effect.place), ...('bit' in effect ? [effect.bit] : [])].join(':');
}

export function formatFault(fault: Fault): string {
  return `${formatEffect(fault)}@${fault.unit}:${fault.at}`;
}
