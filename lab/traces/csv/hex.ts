import { hexOfByte } from '../../../common/hex.ts';

/** A list of bytes as Python prints it. Only a cell in quotes can hold one. */
const LIST = /^\[\s*\d{1,3}((\s*,\s*|\s+)\d{1,3})*\s*\]$/;

/** Longer cells hold no block or message, and a pattern would take much memory over them. */
const MOST_CHARACTERS = 2 ** 18;

/** Its digits, two to a byte, if it is bytes as people write them. A spreadsheet drops a lone byte's leading zero. */
export function hexDigitsOf(cell: string): string | undefined {
  if (cell.length > MOST_CHARACTERS) return undefined;
  if (LIST.test(cell)) {
    const bytes = (cell.match(/\d+/g) ?? []).map(Number);
    return bytes.every((byte) => byte < 256) ? bytes.map(hexOfByte).join('') : undefined;
  }
  if (!/^'?(0x)?([\da-f]|[\da-f]{2}([ :]?[\da-f]{2})*)$/i.test(cell)) return undefined;
  return cell.replace(/^'?(0x)?|[ :]/gi, '').padStart(2, '0');
}
