// Left to itself, V8 lets garbage take more room the longer a run lasts, though what is live does not grow.
// These flags hold for the whole process, so the command sets them, and the library does not.
import { setFlagsFromString } from 'node:v8';

export function keepHeapsSmall(): void {
  // A worker's old objects are otherwise collected only once they take four times the room of the live ones.
  setFlagsFromString('--heap-growing-percent=30');
  // The room for new objects otherwise doubles now and then, up to 32 MiB on this thread. So workers start with
  // all of theirs, and from then on none grows. V8 puts the factor back to 2 whenever it makes a worker's heap.
  setFlagsFromString('--min-semi-space-size=4');
  process.on('worker', (worker) =>
    worker.once('online', () => setFlagsFromString('--semi-space-growth-factor=1')),
  );
}
