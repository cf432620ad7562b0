import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import refreshStart from './code/refresh.c?raw';
import refreshHarness from './code/refresh.harness.c?raw';
import refreshSolution from './code/refresh.solution.c?raw';

export const refreshFirst = defence({
  id: 'mend',
  title: 'Survive a power cut',
  task: {
    prompt: 'Write `refresh`, so that both shares change in every call, and their sum does not.',
    path: 'wasm/crypto/bn/refresh.c',
    start: refreshStart,
  },
  device: device('mac/shared'),
  harness: { 'wasm/crypto/bn/mac.c': refreshHarness },
  attack: { analysis: 'pairing-cpa', options: { rollback: 'true' }, noise: 1, traces: 140 },
  rules: { mostCycles: 100_000_000 },
  hints: [
    'Whatever you add to one share, take from the other. It must be new in each call: after a cut, a fixed step leads to the same shares again.',
    'Declare `g1_jacobian step`, and fill it with `draw_step(&step)`. Draw only once.',
    'Then write `add_to_share(first, &step)` and `take_from_share(second, &step)`.',
  ],
  solution: refreshSolution,
});
