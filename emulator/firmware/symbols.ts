import { UserError } from '../../common/errors.ts';
import { formatAddress } from '../../common/format.ts';
import type { Firmware } from './elf.ts';
import { isInSegment } from './segments.ts';
import type { ElfSymbol } from './symbol-table.ts';

const MOST_SUGGESTIONS = 12;

function suggestions(name: string, candidates: ElfSymbol[]): string {
  const lower = name.toLowerCase();
  const names = [...new Set(candidates.map((symbol) => symbol.name))];
  const alike = names.filter(
    (other) => other.toLowerCase().includes(lower) || lower.includes(other.toLowerCase()),
  );
  const shown = alike.length > 0 && names.length > MOST_SUGGESTIONS ? alike : names;
  if (shown.length === 0) return '';
  return ` It has ${shown.slice(0, MOST_SUGGESTIONS).join(', ')}${shown.length > MOST_SUGGESTIONS ? ' and more' : ''}.`;
}

function find(name: string, candidates: ElfSymbol[], what: string): ElfSymbol {
  const named = candidates.filter((symbol) => symbol.name === name);
  const symbol = named.find(({ global }) => global) ?? named[0];
  if (!symbol) throw new UserError(`The firmware has no ${what} "${name}".${suggestions(name, candidates)}`);
  return symbol;
}

export const isCode = (symbol: ElfSymbol): boolean => symbol.kind !== 'object';
/** Its address without the Thumb bit. */
export const startOf = (symbol: ElfSymbol): number => symbol.value - (symbol.value % 2);

/** A pointer to a function or a variable. */
export function symbolValue({ symbols }: Firmware, name: string): number {
  return find(name, symbols, 'symbol').value;
}

export interface Span {
  address: number;
  size: number;
}

/** Where a variable or a function lies. Its size is 0 where the firmware does not give one. */
export function symbolSpan({ symbols }: Firmware, name: string): Span {
  const symbol = find(name, symbols, 'symbol');
  return { address: symbol.kind === 'function' ? startOf(symbol) : symbol.value, size: symbol.size };
}

/** The address of a function's first instruction. */
export function functionAddress({ symbols }: Firmware, name: string): number {
  return startOf(find(name, symbols.filter(isCode), 'function'));
}

/** The function that holds an address; or the nearest label before it, where sizes are not given. */
function holderOf({ symbols, segments }: Firmware, address: number): ElfSymbol | undefined {
  const segment = segments.find((each) => isInSegment(each, address));
  const before = symbols
    .filter(
      (symbol) =>
        isCode(symbol) && startOf(symbol) <= address && startOf(symbol) >= (segment?.address ?? Infinity),
    )
    .sort((a, b) => startOf(b) - startOf(a));
  return (
    before.find((symbol) => address < startOf(symbol) + symbol.size) ??
    before.find((symbol) => symbol.size === 0 && (symbol.kind === 'function' || symbol.global)) ??
    before.find((symbol) => symbol.size === 0)
  );
}

/** The function that holds an address, and where it starts. */
export function functionAt(
  firmware: Firmware,
  address: number,
): { name: string; address: number } | undefined {
  const holder = holderOf(firmware, address);
  return holder && { name: holder.name, address: startOf(holder) };
}

/** `0x080001f4 (sub_bytes+6)`. */
export function describeAddress(firmware: Firmware, address: number): string {
  const holder = functionAt(firmware, address);
  if (!holder) return formatAddress(address);
  const offset = address - holder.address;
  return `${formatAddress(address)} (${holder.name}${offset ? `+${offset}` : ''})`;
}
