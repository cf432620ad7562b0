import { endpointOf } from '../../workers/protocol.ts';
import { serve } from '../../workers/serve.ts';
import { LOOKUPS } from './lookups.ts';

serve(endpointOf(self as unknown as MessagePort), LOOKUPS);
