// For each challenge, a plan that solves it within its budget, and a tempting one that does not.
import { Pool } from '../../../lab/workers/pool.ts';
import { Attempt } from '../attempt.ts';
import { CHALLENGES } from '../catalogue.ts';

const plan = (analysis, options = {}, more = {}) => ({ analysis, options, ...more });

export const PLANS = {
  'noisy-safe': [plan('timing'), plan('pin-cpa')],
  'late-trigger': [plan('cpa-last-round'), plan('cpa')],
  'borrowed-card': [plan('template'), plan('cpa')],
  certified: [plan('cpa-second-order'), plan('cpa')],
  'one-handshake': [plan('spa'), plan('point-cpa')],
  'four-sparks': [plan('dfa'), plan('dfa', { round: '9' })],
  'checked-twice': [plan('glitch', { effect: 'flip:r0:0' }), plan('glitch')],
  'trusting-curve': [plan('invalid-curve', { route: 'point' }), plan('spa')],
  'never-the-same': [plan('swap'), plan('loop-abort')],
  'shielded-ladder': [plan('loop-abort'), plan('swap')],
  'all-four': [plan('swap', { read: 'operands' }), plan('swap')],
  'factory-floor': [plan('keygen-spa'), plan('keygen-spa', {}, { window: '0:20000' })],
  'moving-target': [plan('pairing-cpa', { rollback: 'true' }), plan('pairing-cpa')],
  'thrifty-sender': [plan('reuse'), plan('read-twice')],
  'cheap-memory': [plan('read-twice', { memory: 'late' }), plan('reuse')],
  'loose-trigger': [plan('cpa', {}, { prepare: ['align'] }), plan('cpa')],
  dawdler: [plan('cpa', {}, { prepare: ['elastic'] }), plan('cpa')],
};

export const challengeNamed = (name) => CHALLENGES.find((challenge) => challenge.name === name);

export async function play(challenge, chosen, seed) {
  const pool = new Pool(2);
  try {
    const attempt = new Attempt(pool, challenge, chosen, seed);
    await attempt.run();
    return attempt;
  } finally {
    pool.close();
  }
}
