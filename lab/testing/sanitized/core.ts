// A cryptosystem in a process of its own, behind the exports of its WebAssembly build. driver.c is the other side.
import { execFileSync, spawn } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SERVE = 1;
/** Blocks lie where no argument that is a number does, so that a pointer is known by its value. */
const PORT = 0x10000;
const FIRST_BLOCK = 0x1230000;
const MEMORY = 2 ** 26;

const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);

export class SanitizedCore {
  private readonly memory = new Uint8Array(MEMORY);
  private readonly blocks = new Map();
  private readonly folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
  private readonly requests;
  private readonly replies;

  /** A call must wait for its answer, which Node's own pipes cannot do. Named ones can. */
  constructor(build, host) {
    this.host = host;
    const [requests, replies, report] = ['requests', 'replies', 'report'].map((name) =>
      join(this.folder, name),
    );
    execFileSync('mkfifo', [requests, replies]);
    const stdio = [openSync(requests, 'r+'), openSync(replies, 'r+'), openSync(report, 'w')];
    [this.requests, this.replies] = [openSync(requests, 'w'), openSync(replies, 'r')];
    this.process = spawn(join(process.env.LEAKLAB_SANITIZED, build), { stdio });
    stdio.forEach((file) => closeSync(file));
  }

  private receive(into) {
    for (let done = 0; done < into.length;) {
      const count = readSync(this.replies, into, done, into.length - done, null);
      if (count === 0)
        throw new Error(`The core stopped.\n${readFileSync(join(this.folder, 'report'), 'utf8')}`);
      done += count;
    }
    return into;
  }

  private receiveWord() {
    return this.receive(Buffer.alloc(4)).readUInt32LE();
  }

  private call(name, args) {
    const blocks = [...this.blocks].flatMap(([address, bytes]) => [words(address, bytes.length), bytes]);
    const request = [words(name.length), Buffer.from(name), words(this.blocks.size), ...blocks];
    writeFileSync(this.requests, Buffer.concat([...request, words(args.length, ...args)]));
    while (this.receiveWord() === SERVE) {
      const port = this.receive(this.memory.subarray(PORT, PORT + this.receiveWord()));
      this.host.serve(PORT);
      writeFileSync(this.requests, Buffer.concat([words(0), port]));
    }
    const result = this.receiveWord();
    for (const bytes of this.blocks.values()) this.receive(bytes);
    return result;
  }

  private allocate(size) {
    const ends = [...this.blocks].map(([address, { length }]) => address + length);
    const address = (Math.max(FIRST_BLOCK, ...ends) | 15) + 1;
    this.blocks.set(address, this.memory.subarray(address, address + size));
    return address;
  }

  exportsLike(module) {
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    return {
      ...Object.fromEntries(names.map((name) => [name, (...args) => this.call(name, args)])),
      memory: this.memory,
      _initialize: () => undefined,
      malloc: (size) => this.allocate(size),
      free: (address) => this.blocks.delete(address),
    };
  }

  close() {
    this.process.kill();
    for (const file of [this.requests, this.replies]) closeSync(file);
    rmSync(this.folder, { recursive: true });
  }
}
