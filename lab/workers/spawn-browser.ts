import type { Spawn } from './pool.ts';

export const spawn: Spawn = (fail) => {
  const worker = new Worker(new URL('../running/worker/browser-entry.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', ({ message }) => {
    fail(new Error(message || 'A worker could not be loaded.'));
  });
  return {
    post: (message, transfer) => {
      worker.postMessage(message, transfer);
    },
    listen: (receive) => {
      worker.addEventListener('message', ({ data }) => {
        receive(data);
      });
    },
    terminate: () => {
      worker.terminate();
    },
  };
};
