import { parentPort } from 'node:worker_threads';
import { serve } from '../../workers/body.ts';

serve({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  listen: (receive) => parentPort?.on('message', receive),
});
