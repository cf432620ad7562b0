/** A user's file, in a form that can be sent to a worker: a Blob in a browser, and a path in Node. */
export type FileHandle = Blob | string;

/** The CRC-32 of bytes that come in parts. `value` ends it. */
export interface Checksum {
  add: (bytes: Uint8Array) => void;
  value: () => number;
}

/** What differs between a browser and Node. `#platform` is one or the other. */
export interface Platform {
  coreCount: number;
  /** Reads a file that the build compiled from C, by its path within build/. */
  readBinary: (name: string) => Promise<Uint8Array<ArrayBuffer>>;
  /** The same, as it arrives. */
  streamBinary: (name: string) => Promise<ReadableStream<Uint8Array<ArrayBuffer>>>;
  /** Its URL, for `import`. */
  addressOfBinary: (name: string) => string;
  newChecksum: () => Promise<Checksum>;
  /** In a browser, only on a worker. It fills `into` as far as the file goes, and returns how far that is. */
  readAtOnce: (file: FileHandle, offset: number, into: Uint8Array) => number;
}

/** With zlib's header and checksum, or without. */
export type Packing = 'deflate' | 'deflate-raw';

/** Unpacks no further ahead than its result is read. `#inflate` has the platform's own. */
export type Inflate = (
  slices: AsyncIterable<Uint8Array<ArrayBuffer>> | Uint8Array<ArrayBuffer>[],
  packing: Packing,
) => AsyncIterable<Uint8Array>;
