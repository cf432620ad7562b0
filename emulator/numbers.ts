import { UserError } from './errors.ts';

const UNITS: Partial<Record<string, number>> = { k: 2 ** 10, m: 2 ** 20 };

/** An address, a value or a size: 42, 0x2000_0000 or 64K. */
export function parseWord(text: string, what: string): number {
  const [, digits, unit = ''] =
    /^(\d+|0x[\da-f]+)\s*(?:([km])i?b?)?$/.exec(text.replaceAll('_', '').trim().toLowerCase()) ?? [];
  const value = Number(digits) * (UNITS[unit] ?? 1);
  if (value < 2 ** 32) return value;
  throw new UserError(
    `${what} must be a number of up to 32 bits, like 0x20000000 or 64K, and "${text}" is not.`,
  );
}
