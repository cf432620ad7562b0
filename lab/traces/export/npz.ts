import { npyHeader } from '../formats/npy.ts';
import { writeZip } from '../formats/zip.ts';
import { bytesOf } from '../tables/elements.ts';
import { checkSize, type Writer } from './destination.ts';

async function* withHeader(
  header: Uint8Array,
  body: AsyncIterable<Uint8Array> | Uint8Array[],
): AsyncGenerator<Uint8Array> {
  yield header;
  yield* body;
}

export const write: Writer = async (set, destination) => {
  const { target, meta, width, example } = set;
  const { traceCount } = target;
  checkSize(set, example.BYTES_PER_ELEMENT);
  const type = example instanceof Int16Array ? '<i2' : example instanceof Float32Array ? '<f4' : '<f8';
  const inputs = await destination.newSpool();
  const outputs = await destination.newSpool();
  const groups = await destination.newSpool();
  const lengths = await destination.newSpool();
  let ragged = false;

  async function* traces(): AsyncGenerator<Uint8Array> {
    yield npyHeader(type, [traceCount, width]);
    for await (const batch of set.batches()) {
      ragged ||= batch.lengths.some((length) => length !== width);
      await Promise.all([
        inputs.append(batch.inputs),
        outputs.append(batch.outputs),
        groups.append(batch.groups),
        lengths.append(bytesOf(batch.lengths)),
      ]);
      yield bytesOf(batch.samples);
    }
  }

  function* arrays(): Generator<[string, AsyncIterable<Uint8Array>]> {
    yield ['traces.npy', traces()];
    yield ['inputs.npy', withHeader(npyHeader('|u1', [traceCount, target.inputSize]), inputs.chunks())];
    yield ['outputs.npy', withHeader(npyHeader('|u1', [traceCount, target.outputSize]), outputs.chunks())];
    if (target.hasGroups) yield ['groups.npy', withHeader(npyHeader('|u1', [traceCount]), groups.chunks())];
    if (ragged) yield ['lengths.npy', withHeader(npyHeader('<u4', [traceCount]), lengths.chunks())];
    yield ['meta.npy', withHeader(npyHeader('|u1', [meta.length]), [meta])];
  }

  await writeZip(await destination.open(), arrays());
  return 0;
};
