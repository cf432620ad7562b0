// What the user says of a binary file that has no header.
import { UserError } from '../../../common/errors.ts';
import { type Element, elementNamed } from './elements.ts';
import { meaningOfName } from './names.ts';
import { baseName } from './source.ts';

export const RAW_TYPES = ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'float32', 'float64'];

export interface RawLayout {
  /** Without it, the layout is that of each file of no known format whose name allows it to be traces. */
  file?: string;
  element: Element;
  width: number;
  /** The bytes before the first value. */
  skipped: number;
}

/** `[FILE=]TYPE:WIDTH[:SKIP]`. */
export function parseRawLayout(text: string): RawLayout {
  const [, file, type = '', width, skipped = 0] =
    /^(?:(.+)=)?\s*(\w+):([1-9]\d*)(?::(\d+))?\s*$/s.exec(text) ?? [];
  const element = elementNamed(type.toLowerCase());
  if (element) return { file, element, width: Number(width), skipped: Number(skipped) };
  throw new UserError(
    `"${text}" must be TYPE:WIDTH or FILE=TYPE:WIDTH, such as int16:5000. The types are ${RAW_TYPES.join(', ')}, each with "be" after it for big-endian.`,
  );
}

export const mayBeTraces = (file: string): boolean => (meaningOfName(file) ?? 'traces') === 'traces';

export const isLayoutOf = ({ file }: RawLayout, name: string): boolean =>
  file === name || file === baseName(name);
