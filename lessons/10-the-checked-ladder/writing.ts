import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import swapStart from './code/swap.c?raw';
import swapHarness from './code/swap.harness.c?raw';
import swapSolution from './code/swap.solution.c?raw';

export const branchFreeSwap = defence({
  id: 'branch-free',
  title: 'A swap without a branch',
  task: {
    prompt: 'Rewrite `swap_if`, so that no branch and no address depends on `bit`.',
    path: 'swap.c',
    start: swapStart,
  },
  device: device('x25519/ladder'),
  harness: { 'wasm/crypto/ecc/x25519/harness.c': swapHarness },
  attack: { analysis: 'constant-time' },
  rules: { mostCycles: 5_000_000 },
  hints: [
    'Always load and store every word. Only the values that you store may depend on `bit`.',
    'XOR both words with `a[i] ^ b[i]`, and they change places. XOR both with 0, and they stay.',
    '`uint32_t mask = -bit` is 32 ones or 32 zeros. In the loop, compute `change = (a[i] ^ b[i]) & mask`, and XOR that into both words.',
  ],
  solution: swapSolution,
});
