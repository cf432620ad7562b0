// A row for each trace. Every cell is a number, or hex that a spreadsheet keeps as text.
import { upTo } from '../../../common/arrays.ts';
import { toHex } from '../../../common/hex.ts';
import { checkSize, rowOf, writeAll, type Writer } from './destination.ts';

/** About, for each byte that a sample takes in binary. */
const CHARACTERS_PER_BYTE = 2.5;

export const write: Writer = async (set, destination) => {
  const { inputSize, outputSize, hasGroups } = set.target;
  checkSize(set, CHARACTERS_PER_BYTE * set.example.BYTES_PER_ELEMENT);
  const encoder = new TextEncoder();
  const hex = (bytes: Uint8Array): string[] => (bytes.length > 0 ? [`0x${toHex(bytes)}`] : []);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const known = Object.entries({ input: inputSize, output: outputSize, group: hasGroups }).flatMap(
      ([name, has]) => (has ? name : []),
    );
    yield encoder.encode(`${[...known, ...upTo(set.width).map((sample) => `s${sample}`)].join()}\n`);
    for await (const batch of set.batches()) {
      const lines = upTo(batch.count).map((row) =>
        [
          ...hex(rowOf(batch.inputs, batch, row)),
          ...hex(rowOf(batch.outputs, batch, row)),
          ...rowOf(batch.groups, batch, row),
          rowOf(batch.samples, batch, row).join(),
        ].join(),
      );
      yield encoder.encode(`${lines.join('\n')}\n`);
    }
  }
  await writeAll(destination, chunks());
  return 0;
};
