// Numbers and nothing else, as numpy's `tofile` and C's `fwrite` leave them.
import { formatCount } from '../../../common/format.ts';
import { storedTable } from '../tables/arrays.ts';
import { Question } from '../tables/question.ts';
import type { RawLayout } from '../tables/raw-layout.ts';
import { baseName, partOf, type Source } from '../tables/source.ts';
import type { Contents, Table } from '../tables/table.ts';

export function openRaw(
  source: Source,
  { element, width, skipped }: RawLayout,
): Contents & { channels?: Table[] } {
  const size = Math.max(0, source.size - skipped);
  const rowSize = width * element.size;
  if (size === 0 || size % rowSize !== 0)
    throw new Question(
      `${source.name} has ${formatCount(size)} bytes of data, which is no whole number of rows: ${formatCount(width)} values of ${element.name} take ${formatCount(rowSize)}.`,
      'raw',
      source.name,
    );
  const table = storedTable(partOf(source, skipped), baseName(source.name), size / rowSize, width, element);
  return {
    format: 'raw binary',
    tables: [{ ...table, isWhole: true }],
    channels: table.count === 1 ? [{ ...table, name: 'samples' }] : undefined,
  };
}
