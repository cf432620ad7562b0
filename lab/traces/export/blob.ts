// A set of traces as a download. A browser keeps large blobs on disk, so the file is built out of those.
import { type Target, withProgress } from '../../core/target.ts';
import type { Destination, Spool } from './destination.ts';
import { type ExportFormat, exportTraces } from './export.ts';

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

export class BlobDestination implements Destination {
  private parts: Blob[] = [];
  readonly newSpool = newSpool;

  open(): Promise<WritableStream<Uint8Array>> {
    const own: Blob[] = (this.parts = []);
    return Promise.resolve(new WritableStream({ write: (bytes) => void own.push(blobOf(bytes)) }));
  }

  get blob(): Blob {
    return new Blob(this.parts);
  }
}

export async function tracesAsBlob(
  target: Target,
  meta: object,
  format: ExportFormat,
  report: (fraction: number) => void,
): Promise<{ blob: Blob; warning: string | null }> {
  const destination = new BlobDestination();
  const { warning } = await exportTraces(
    withProgress(target, (done) => report(done / target.traceCount)),
    meta,
    format,
    destination,
  );
  return { blob: destination.blob, warning };
}
