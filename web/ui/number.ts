/** Takes 1200, 1,200, 1 200 and 1e3, and 2.5 or 2,5: a comma groups digits only where three follow it. */
export function readNumber(text: string): number | undefined {
  const joined = text.replace(/[\s_]/g, '').replace('−', '-');
  const plain = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(joined)
    ? joined.replaceAll(',', '')
    : joined.replace(',', '.');
  return /^-?(\d+\.?\d*|\.\d+)(e\d{1,2})?$/i.test(plain) ? Number(plain) : undefined;
}

/** For a field of whole numbers. 1.000 is a thousand in much of the world, and nobody writes a count of one so. */
export function readCount(text: string): number | undefined {
  return /\d\.\d{3}\s*$/.test(text) ? undefined : readNumber(text);
}
