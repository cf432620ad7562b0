// Which constants fit within an instruction.

/** The 12 bits that stand for a constant in a 32-bit instruction: a byte, repeated or rotated. */
export function modifiedImmediate(word: number): number | undefined {
  const value = word >>> 0;
  const low = value & 0xff;
  const second = (value >>> 8) & 0xff;
  if (value === low) return low;
  if (value === low * 0x0001_0001) return 0x100 | low;
  if (value === second * 0x0100_0100) return 0x200 | second;
  if (value === low * 0x0101_0101) return 0x300 | low;
  const shift = 24 - Math.clz32(value);
  const byte = value >>> shift;
  return (byte << shift) >>> 0 === value ? ((32 - shift) << 7) | (byte & 0x7f) : undefined;
}

export const isModified = (word: number): boolean => modifiedImmediate(word) !== undefined;

/** Whether one instruction can put it in a register. */
export function isMovable(word: number, hasThumb2: boolean): boolean {
  return hasThumb2 ? word <= 0xffff || isModified(word) || isModified(~word) : word <= 0xff;
}

/** Whether a load or a store of this size can have it as its offset, which is signed. */
export function isOffset(offset: number, size: number, hasThumb2: boolean): boolean {
  return hasThumb2
    ? offset >= -255 && offset <= 4095
    : offset >= 0 && offset < 32 * size && offset % size === 0;
}
