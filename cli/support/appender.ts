// Writes a file on another thread, while this one makes what comes next.
import type { FileHandle } from 'node:fs/promises';

/** Small enough to stay in the processor's cache, and large enough to be worth the handing over. */
const BUFFER_BYTES = 2 ** 21;

export class Appender {
  private filling = new Uint8Array(BUFFER_BYTES);
  private draining = new Uint8Array(BUFFER_BYTES);
  private length = 0;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly file: FileHandle) {}

  private async handOver(): Promise<void> {
    await this.writing;
    [this.filling, this.draining] = [this.draining, this.filling];
    const bytes = this.draining.subarray(0, this.length);
    // A write may stop short, as when the disk fills. The next one then says why.
    this.writing = this.file
      .write(bytes)
      .then(({ bytesWritten }) => this.file.appendFile(bytes.subarray(bytesWritten)));
    this.writing.catch(() => undefined);
    this.length = 0;
  }

  /** For up to 2 MiB, which must not change until this settles. */
  async append(bytes: Uint8Array): Promise<void> {
    if (this.length + bytes.length > BUFFER_BYTES) await this.handOver();
    this.filling.set(bytes, this.length);
    this.length += bytes.length;
  }

  async finish(): Promise<void> {
    await this.handOver();
    await this.writing;
  }
}
