// A set of traces as a download. A browser keeps large blobs on disk, so the file is built out of those.
import { type Bench, withProgress } from '../../../lab/bench.ts';
import type { Destination, Spool } from '../../../lab/files/export/destination.ts';
import { type ExportFormat, exportTraces } from '../../../lab/files/export/export.ts';

const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);

function newSpool(): Promise<Spool> {
  const parts: Blob[] = [];
  return Promise.resolve({
    append: (bytes) => Promise.resolve(void parts.push(blobOf(bytes))),
    async *chunks() {
      for (const part of parts) yield new Uint8Array(await part.arrayBuffer());
    },
  });
}

export async function tracesAsBlob(
  bench: Bench,
  meta: object,
  format: ExportFormat,
  report: (fraction: number) => void,
): Promise<{ blob: Blob; warning: string | null }> {
  let parts: Blob[] = [];
  const destination: Destination = {
    newSpool,
    open() {
      const own: Blob[] = (parts = []);
      return Promise.resolve(new WritableStream({ write: (bytes) => void own.push(blobOf(bytes)) }));
    },
  };
  const { warning } = await exportTraces(
    withProgress(bench, (done) => report(done / bench.traceCount)),
    meta,
    format,
    destination,
  );
  return { blob: new Blob(parts), warning };
}
