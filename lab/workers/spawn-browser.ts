import { endpointOf, type Spawn } from './protocol.ts';

export const spawn: Spawn = (fail) => {
  const worker = new Worker(new URL('../running/worker/browser-entry.ts', import.meta.url), {
    type: 'module',
  });
  worker.addEventListener('error', ({ message }) => {
    fail(new Error(message || 'A worker could not be loaded.'));
  });
  return { ...endpointOf(worker), terminate: () => worker.terminate() };
};
