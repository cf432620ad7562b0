/** `0x080001f4`. */
export function formatAddress(address: number): string {
  return `0x${address.toString(16).padStart(8, '0')}`;
}

const COUNTS = new Intl.NumberFormat('en-US');

/** `1 trace`, `10,000 traces`. */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `10,000`. */
export function formatCount(count: number): string {
  return COUNTS.format(count);
}

/** `a, b and c`, or `a, b or c`. */
export function listOf(words: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(words);
}
