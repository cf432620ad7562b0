// Numbers as they are typed in a command. Each function gives NaN for anything else.

/** Takes 10000, 10_000, 1e4 and 0x2710. A comma could mean thousands or decimals, so it is refused. */
export function readDecimal(text: string): number {
  return text.trim() === '' ? NaN : Number(text.replaceAll('_', ''));
}

/** 1.000 is a thousand in much of the world, and nobody writes a count of one so. */
export const hasThousandsPoint = (text: string): boolean => /^\s*\d{1,3}(\.\d{3})+\s*$/.test(text);

export const readCount = (text: string): number => (hasThousandsPoint(text) ? NaN : readDecimal(text));
