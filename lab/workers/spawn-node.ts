import { Worker } from 'node:worker_threads';
import { packageRoot } from '../platform/node.ts';
import type { Spawn } from './protocol.ts';

/** Spent batches are freed only by a collection. With little room for new objects, one is never far off. */
const resourceLimits = { maxYoungGenerationSizeMb: 12 };

export const spawn: Spawn = (fail) => {
  // The flags of a user's script, such as --input-type, may be ones that a worker refuses.
  const worker = new Worker(new URL('dist/node/worker.js', packageRoot), { resourceLimits, execArgv: [] })
    .on('error', fail)
    .on('exit', () => fail(new Error('A worker has stopped.')));
  return {
    post: (message, transfer) => {
      worker.postMessage(message, transfer as ArrayBuffer[]);
    },
    listen: (receive) => worker.on('message', receive),
    terminate: () => void worker.terminate(),
  };
};
