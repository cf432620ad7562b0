// A target over traces that a test has changed, by way of .npy files in memory.
import { openContents } from '../traces/contents.ts';
import { targetOver } from '../traces/file-target.ts';
import { npyHeader } from '../traces/formats/npy.ts';
import { bytesOf } from '../traces/tables/elements.ts';
import { arrange } from '../traces/trace-set.ts';

export const sourceOf = (name, bytes) => ({
  name,
  size: bytes.length,
  read: async (offset, length) => Uint8Array.from(bytes.subarray(offset, offset + length)),
});

export const openSet = async (sources, choices, job) => arrange(await openContents(sources, job), choices);

export async function targetOf(traces, inputs, outputs) {
  const file = (type, Type, rows) =>
    Buffer.concat([
      npyHeader(type, [rows.length, rows[0].length]),
      bytesOf(Type.from(rows.flatMap((row) => [...row]))),
    ]);
  const files = [
    file('<f8', Float64Array, traces),
    ...[inputs, outputs].filter(Boolean).map((rows) => file('|u1', Uint8Array, rows)),
  ];
  return targetOver(await openSet(files.map((bytes, index) => sourceOf(`${index}.npy`, bytes))));
}

/** All of a target, as a row for each trace. */
export async function rowsOf(target) {
  const rows = { samples: [], inputs: [], outputs: [], groups: [] };
  for await (const batch of target.capture({ from: 0, to: target.traceCount })) {
    for (const [name, all] of Object.entries(rows)) {
      const size = batch[name].length / batch.count;
      for (let row = 0; row < batch.count; row++)
        all.push([...batch[name].subarray(row * size, (row + 1) * size)]);
    }
  }
  return rows;
}
