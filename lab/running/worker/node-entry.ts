import { parentPort } from 'node:worker_threads';
import { endpointOf } from '../../workers/protocol.ts';
import { serve } from '../../workers/serve.ts';
import { LOOKUPS } from './lookups.ts';

serve(endpointOf(parentPort as unknown as MessagePort), LOOKUPS);
